//! Lists on the graphics card.

use bytemuck::{Pod, cast_slice};
use wgpu::{util::DeviceExt, *};

pub fn fixed<T: Pod>(device: &Device, items: &[T], usage: BufferUsages) -> Buffer {
    device.create_buffer_init(&util::BufferInitDescriptor { label: None, contents: cast_slice(items), usage })
}

/// One that is written again and again, and grows as it must.
pub struct Growing(pub Buffer);

impl Growing {
    pub fn new(device: &Device, size: u64) -> Self {
        let usage = BufferUsages::VERTEX | BufferUsages::COPY_DST;
        Self(device.create_buffer(&BufferDescriptor { label: None, size, usage, mapped_at_creation: false }))
    }

    /// One after another.
    pub fn write<'a, T: Pod>(&mut self, device: &Device, queue: &Queue, lists: impl Iterator<Item = &'a [T]> + Clone) {
        let size = lists.clone().map(|list| size_of_val(list) as u64).sum::<u64>();
        if size > self.0.size() {
            *self = Self::new(device, size.next_power_of_two());
        }
        let Some(mut space) = BufferSize::new(size).and_then(|size| queue.write_buffer_with(&self.0, 0, size)) else {
            return;
        };
        let mut written = 0;
        for list in lists {
            space.slice(written..written + size_of_val(list)).copy_from_slice(cast_slice(list));
            written += size_of_val(list);
        }
    }
}
