//! Copies results from the GPU to the CPU.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::platform::thread::Signal;
use crate::platform::{IS_BROWSER, clock};

/// Another thread that polls the same device may be just about to pass an answer on. In a browser no poll
/// waits, so all the waiting is for the answer, which always comes.
const LONGEST_HANDOVER: Duration = if IS_BROWSER { Duration::MAX } else { Duration::from_secs(5) };

/// Copies that are on their way to the CPU. Each becomes a list of words.
pub(crate) struct Readback {
    device: wgpu::Device,
    parts: Vec<Part>,
    /// Staging buffers that have been read. Using one again costs less than making one.
    spares: Vec<wgpu::Buffer>,
}

/// Rows of words in a buffer.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    pub first: u32,
    pub length: u32,
    /// From one row to the next.
    pub stride: u32,
    pub count: u32,
}

impl Rows {
    pub fn one(first: u32, length: u32) -> Self {
        Self { first, length, stride: length, count: 1 }
    }
}

struct Part {
    staging: wgpu::Buffer,
    /// Of `staging`.
    rows: Rows,
    answer: Arc<Answer>,
}

#[derive(Default)]
struct Answer {
    is_mapped: OnceLock<bool>,
    arrival: Signal,
}

/// Answers when it is dropped, since a device that has failed may drop a callback without calling it.
struct Reply {
    answer: Arc<Answer>,
    is_mapped: bool,
}

impl Reply {
    fn send(mut self, is_mapped: bool) {
        self.is_mapped = is_mapped;
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        self.answer.is_mapped.get_or_init(|| self.is_mapped);
        self.answer.arrival.notify();
    }
}

impl Readback {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), parts: Vec::new(), spares: Vec::new() }
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    pub fn add_buffer(&mut self, encoder: &mut wgpu::CommandEncoder, source: &wgpu::Buffer) {
        self.add_rows(encoder, source, Rows::one(0, (source.size() / 4) as u32));
    }

    pub fn add_rows(&mut self, encoder: &mut wgpu::CommandEncoder, source: &wgpu::Buffer, rows: Rows) {
        let [first, length, stride] =
            [rows.first, rows.length, rows.stride].map(|words| 4 * u64::from(words));
        if 2 * length >= stride {
            // One copy of the rows and their gaps costs less than one for each row.
            let staging = self.add_part(encoder, rows);
            encoder.copy_buffer_to_buffer(source, first, staging, 0, staging.size());
        } else {
            let staging = self.add_part(encoder, Rows { stride: rows.length, ..rows });
            for row in 0..u64::from(rows.count) {
                encoder.copy_buffer_to_buffer(source, first + row * stride, staging, row * length, length);
            }
        }
    }

    /// Part of a colour texture, first row first.
    pub fn add_texels(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        corner: wgpu::TexelCopyTextureInfo<'_>,
        size: wgpu::Extent3d,
    ) {
        let length = size.width * corner.texture.format().block_copy_size(None).unwrap_or(4) / 4;
        let (buffer, stride) = self.add_room_for_texels(encoder, [length, size.height]);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * stride), ..Default::default() };
        encoder.copy_texture_to_buffer(corner, wgpu::TexelCopyBufferInfo { buffer, layout }, size);
    }

    /// A buffer for so many rows of so many words, and the words from one row to the next.
    pub fn add_room_for_texels(
        &mut self,
        encoder: &wgpu::CommandEncoder,
        [length, count]: [u32; 2],
    ) -> (&wgpu::Buffer, u32) {
        let stride = length.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        (self.add_part(encoder, Rows { first: 0, length, stride, count }), stride)
    }

    fn add_part(&mut self, encoder: &wgpu::CommandEncoder, rows: Rows) -> &wgpu::Buffer {
        let size = 4 * (u64::from(rows.count - 1) * u64::from(rows.stride) + u64::from(rows.length));
        let staging = self.spares.pop().filter(|spare| spare.size() == size).unwrap_or_else(|| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("readback"),
                size,
                usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let answer = Arc::<Answer>::default();
        let reply = Reply { answer: Arc::clone(&answer), is_mapped: false };
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., |result| reply.send(result.is_ok()));
        &self.parts.push_mut(Part { staging, rows, answer }).staging
    }

    /// As of the last [`poll`].
    pub fn has_arrived(&self) -> bool {
        self.parts.iter().all(|part| part.answer.is_mapped.get().is_some())
    }

    /// Whether it has arrived by now, or never will.
    pub fn is_ready(&self) -> bool {
        self.has_arrived() || poll(&self.device, wgpu::PollType::Poll).is_err() || self.has_arrived()
    }

    /// The words of each part, once they have arrived or a [`poll`] has waited for them. It can then be
    /// used again.
    pub fn take(&mut self) -> Result<Vec<Vec<u32>>> {
        let words = self.parts.iter().map(Part::read).collect::<Result<_>>()?;
        for part in self.parts.drain(..).rev() {
            part.staging.unmap();
            self.spares.push(part.staging);
        }
        Ok(words)
    }
}

impl Drop for Readback {
    fn drop(&mut self) {
        // A browser's garbage collector does not know how large a buffer is, and may leave it for long.
        if IS_BROWSER {
            self.parts.iter().map(|part| &part.staging).chain(&self.spares).for_each(wgpu::Buffer::destroy);
        }
    }
}

impl Part {
    fn read(&self) -> Result<Vec<u32>> {
        let Answer { is_mapped, arrival } = &*self.answer;
        arrival.wait_until(LONGEST_HANDOVER, || is_mapped.get().is_some());
        if is_mapped.get() != Some(&true) {
            return Err(stopped("it sent no answer"));
        }
        let (length, stride) = (self.rows.length as usize, self.rows.stride as usize);
        let mut words = vec![0; length * self.rows.count as usize];
        let bytes = self.staging.get_mapped_range(..).map_err(stopped)?;
        for (row, padded) in words.chunks_exact_mut(length).zip(bytes.chunks(4 * stride)) {
            bytemuck::cast_slice_mut(row).copy_from_slice(&padded[..4 * length]);
        }
        Ok(words)
    }
}

thread_local! {
    /// When this thread was blocked on the GPU. `None` outside [`record_waits`].
    static WAITS: RefCell<Option<Vec<Range<Duration>>>> = const { RefCell::new(None) };
    static IS_POLLING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, and also returns each period in which it waited for the GPU.
pub(crate) fn record_waits<T>(work: impl FnOnce() -> T) -> (T, Vec<Range<Duration>>) {
    WAITS.set(Some(Vec::new()));
    (work(), WAITS.take().unwrap_or_default())
}

/// wgpu panics if it is a poll that finds the device lost, so all polls go through here.
pub(crate) fn poll(device: &wgpu::Device, how: wgpu::PollType) -> Result<()> {
    let began = matches!(how, wgpu::PollType::Wait { .. }).then(clock::now);
    IS_POLLING.set(true);
    let polled = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| device.poll(how)));
    IS_POLLING.set(false);
    if let Some(began) = began {
        WAITS.with_borrow_mut(|waits| {
            if let Some(waits) = waits {
                waits.push(began..clock::now());
            }
        });
    }
    match polled {
        Ok(polled) => polled.map(drop).map_err(stopped),
        Err(panic) => {
            log::error!("a poll panicked: {:?}", panic.downcast_ref::<String>());
            Err(stopped("the device was lost"))
        }
    }
}

/// Keeps the panic that [`poll`] turns into an error from being printed as well.
pub(crate) fn silence_lost_polls() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !IS_POLLING.get() {
            print(panic);
        }
    }));
}

/// Asks for the whole of a colour texture, first row first.
pub(crate) fn request_texture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Readback {
    let mut readback = Readback::new(device);
    let mut encoder = device.create_command_encoder(&Default::default());
    readback.add_texels(&mut encoder, texture.as_image_copy(), texture.size());
    queue.submit([encoder.finish()]);
    readback
}

/// Waits for the whole of a colour texture, first row first.
#[cfg(test)]
pub(crate) fn read_texture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<Vec<u32>> {
    let mut readback = request_texture(device, queue, texture);
    poll(device, wgpu::PollType::wait_indefinitely())?;
    Ok(readback.take()?.concat())
}

pub(crate) fn stopped(cause: impl Display) -> Error {
    Error::of_kind(
        crate::ErrorKind::Device,
        format!(
            "the graphics adapter stopped working ({cause}). Try again, or choose another with --adapter."
        ),
    )
}
