//! Copies results from the GPU to the CPU, either through a ring of buffers that never blocks, or by waiting.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};

/// Enough for the frames that a driver keeps in flight.
const RING_BUFFERS: usize = 4;

type MapResult = Arc<OnceLock<std::result::Result<(), wgpu::BufferAsyncError>>>;

/// A ring of staging buffers. Each result comes back with the tag of its request.
pub(crate) struct Ring<Tag> {
    free: Vec<wgpu::Buffer>,
    in_flight: VecDeque<(wgpu::Buffer, MapResult, Tag)>,
}

impl<Tag> Ring<Tag> {
    pub fn new(device: &wgpu::Device, bytes: u64) -> Self {
        let free = (0..RING_BUFFERS).map(|_| staging(device, bytes)).collect();
        Self { free, in_flight: VecDeque::new() }
    }

    /// Asks for the concatenation of `sources`, unless no staging buffer is free.
    pub fn request(&mut self, encoder: &mut wgpu::CommandEncoder, sources: &[&wgpu::Buffer], tag: Tag) {
        let Some(buffer) = self.free.pop() else { return };
        let mut offset = 0;
        for source in sources {
            encoder.copy_buffer_to_buffer(source, 0, &buffer, offset, source.size());
            offset += source.size();
        }
        let mapped = map_on_submit(encoder, &buffer);
        self.in_flight.push_back((buffer, mapped, tag));
    }

    /// The results that have arrived, oldest first.
    pub fn collect(&mut self, device: &wgpu::Device, poll: wgpu::PollType) -> Result<Vec<(Tag, Vec<u32>)>> {
        let waits = matches!(poll, wgpu::PollType::Wait { .. });
        self::poll(device, poll)?;
        let mut results = Vec::new();
        while let Some((buffer, mapped, tag)) =
            self.in_flight.pop_front_if(|(_, mapped, _)| waits || mapped.get().is_some())
        {
            results.push((tag, take_words(&buffer, &mapped)?));
            self.free.push(buffer);
        }
        Ok(results)
    }
}

thread_local! {
    /// When this thread was blocked on the GPU. `None` outside [`record_waits`].
    static WAITS: RefCell<Option<Vec<Range<Instant>>>> = const { RefCell::new(None) };
}

/// Runs `work`, and also returns each period in which it waited for the GPU.
pub(crate) fn record_waits<T>(work: impl FnOnce() -> T) -> (T, Vec<Range<Instant>>) {
    WAITS.set(Some(Vec::new()));
    (work(), WAITS.take().unwrap_or_default())
}

/// wgpu panics if it is a poll that finds the device lost, so all polls go through here.
pub(crate) fn poll(device: &wgpu::Device, how: wgpu::PollType) -> Result<()> {
    let began = matches!(how, wgpu::PollType::Wait { .. }).then(Instant::now);
    let polled = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| device.poll(how)));
    if let Some(began) = began {
        WAITS.with_borrow_mut(|waits| waits.iter_mut().for_each(|waits| waits.push(began..Instant::now())));
    }
    match polled {
        Ok(polled) => polled.map(drop).map_err(stopped),
        Err(_) => Err(stopped("the device was lost")),
    }
}

/// Keeps the panic that [`poll`] turns into an error from being printed as well.
pub(crate) fn silence_lost_polls() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.payload_as_str().is_some_and(|text| text.starts_with("Error in Device::poll")) {
            print(panic);
        }
    }));
}

/// Waits for the whole of `source`.
pub(crate) fn read_buffer(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    source: &wgpu::Buffer,
) -> Result<Vec<u32>> {
    read_with(device, queue, source.size(), |encoder, staging| {
        encoder.copy_buffer_to_buffer(source, 0, staging, 0, source.size());
    })
}

/// Waits for the whole of a colour texture, first row first.
pub(crate) fn read_texture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<Vec<u32>> {
    let used_bytes = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
    let row_bytes = used_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let bytes = u64::from(row_bytes) * u64::from(texture.height());
    let words = read_with(device, queue, bytes, |encoder, buffer| {
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    })?;
    let rows = words.chunks_exact(row_bytes as usize / 4);
    Ok(rows.flat_map(|row| &row[..used_bytes as usize / 4]).copied().collect())
}

fn read_with(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    bytes: u64,
    copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<Vec<u32>> {
    let buffer = staging(device, bytes);
    let mut encoder = device.create_command_encoder(&Default::default());
    copy(&mut encoder, &buffer);
    let mapped = map_on_submit(&encoder, &buffer);
    queue.submit([encoder.finish()]);
    poll(device, wgpu::PollType::wait_indefinitely())?;
    take_words(&buffer, &mapped)
}

fn staging(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("readback"),
        size,
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn map_on_submit(encoder: &wgpu::CommandEncoder, buffer: &wgpu::Buffer) -> MapResult {
    let mapped = MapResult::default();
    let sender = Arc::clone(&mapped);
    encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., move |result| {
        let _ = sender.set(result);
    });
    mapped
}

fn take_words(buffer: &wgpu::Buffer, mapped: &MapResult) -> Result<Vec<u32>> {
    // Another thread that polls the same device may be just about to run the callback.
    let deadline = Instant::now() + Duration::from_secs(5);
    while mapped.get().is_none() && Instant::now() < deadline {
        std::thread::yield_now();
    }
    mapped.get().ok_or_else(|| stopped("it sent no answer"))?.clone().map_err(stopped)?;
    let words = bytemuck::pod_collect_to_vec(&buffer.get_mapped_range(..).map_err(stopped)?);
    buffer.unmap();
    Ok(words)
}

pub(crate) fn stopped(cause: impl Display) -> Error {
    Error::of_kind(
        crate::ErrorKind::Device,
        format!(
            "the graphics adapter stopped working ({cause}). Try again, or choose another with --adapter."
        ),
    )
}
