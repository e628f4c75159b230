//! What only the GPU knows of a pass: its invocations, and the workgroups of its indirect dispatches.

use super::PassTime;
use crate::gpu::readback::{Readback, Rows};

/// Queries and copies are made room for so many at a time.
const CHUNK: usize = 256;
/// The arguments of an indirect dispatch are three words.
const ARGUMENT_BYTES: u64 = 12;

/// Gathers the counts of the open frame.
pub(super) struct Counter {
    device: wgpu::Device,
    counts_invocations: bool,
    /// Pipeline statistics queries, and the buffers that they are resolved to.
    queries: Vec<(wgpu::QuerySet, wgpu::Buffer)>,
    arguments: Vec<wgpu::Buffer>,
    owners: Owners,
}

/// The index in its frame of the pass that each count belongs to.
#[derive(Default)]
struct Owners {
    of_queries: Vec<usize>,
    of_arguments: Vec<usize>,
}

/// The counts of a closed frame, on their way to the CPU.
pub(super) struct Counts {
    readback: Readback,
    owners: Owners,
}

impl Counter {
    pub fn new(device: &wgpu::Device, counts_invocations: bool) -> Self {
        let (queries, arguments, owners) = Default::default();
        Self { device: device.clone(), counts_invocations, queries, arguments, owners }
    }

    fn buffer(&self, item_bytes: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("counts of passes"),
            size: CHUNK as u64 * item_bytes,
            usage: usage | wgpu::BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        })
    }

    /// The query for the frame's pass number `pass`, if the adapter has such queries.
    pub fn next_query(&mut self, pass: usize) -> Option<(&wgpu::QuerySet, u32)> {
        let index = self.counts_invocations.then_some(self.owners.of_queries.len())?;
        if index == CHUNK * self.queries.len() {
            let queries = self.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("invocations"),
                ty: wgpu::QueryType::PipelineStatistics(
                    wgpu::PipelineStatisticsTypes::COMPUTE_SHADER_INVOCATIONS,
                ),
                count: CHUNK as u32,
            });
            let resolved = self.buffer(wgpu::QUERY_SIZE.into(), wgpu::BufferUsages::QUERY_RESOLVE);
            self.queries.push((queries, resolved));
        }
        self.owners.of_queries.push(pass);
        Some((&self.queries[index / CHUNK].0, (index % CHUNK) as u32))
    }

    /// Keeps the arguments of one of the pass's dispatches, before a later pass replaces them.
    pub fn copy_arguments(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        pass: usize,
        source: &wgpu::Buffer,
        offset: u64,
    ) {
        let index = self.owners.of_arguments.len();
        if index == CHUNK * self.arguments.len() {
            self.arguments.push(self.buffer(ARGUMENT_BYTES, wgpu::BufferUsages::COPY_DST));
        }
        self.owners.of_arguments.push(pass);
        let place = (index % CHUNK) as u64 * ARGUMENT_BYTES;
        encoder.copy_buffer_to_buffer(source, offset, &self.arguments[index / CHUNK], place, ARGUMENT_BYTES);
    }

    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder) -> Counts {
        let (mut readback, owners) = (Readback::new(&self.device), std::mem::take(&mut self.owners));
        for ((queries, resolved), used) in self.queries.iter().zip(owners.of_queries.chunks(CHUNK)) {
            encoder.resolve_query_set(queries, 0..used.len() as u32, resolved, 0);
            readback.add_rows(encoder, resolved, Rows::one(0, 2 * used.len() as u32));
        }
        for (arguments, used) in self.arguments.iter().zip(owners.of_arguments.chunks(CHUNK)) {
            readback.add_rows(encoder, arguments, Rows::one(0, 3 * used.len() as u32));
        }
        Counts { readback, owners }
    }
}

impl Counts {
    pub fn is_ready(&self) -> bool {
        self.readback.is_ready()
    }

    /// A device that has failed gives no counts, and says so in `Gpu::check`.
    pub fn add_to(mut self, passes: &mut [PassTime]) {
        let words = self.readback.take().unwrap_or_default().concat();
        let Some((invocations, arguments)) = words.split_at_checked(2 * self.owners.of_queries.len()) else {
            return;
        };
        for (&pass, &[low, high]) in self.owners.of_queries.iter().zip(invocations.as_chunks().0) {
            passes[pass].work.invocations = Some(u64::from(high) << 32 | u64::from(low));
        }
        for (&pass, &[x, y, z]) in self.owners.of_arguments.iter().zip(arguments.as_chunks().0) {
            passes[pass].work.add_dispatch((u64::from(x) * u64::from(y)).saturating_mul(z.into()));
        }
    }
}
