//! Pictures on the graphics card.

use wgpu::{util::DeviceExt, *};

use super::pipelines::COLOUR;
use crate::{chart::scatter, viewer::table::ground::Painting};

const NOISE: u32 = 256;

fn described(format: TextureFormat, [width, height]: [u32; 2], usage: TextureUsages) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// One to draw on. If it has several samples to a pixel, it cannot be read.
pub fn target(device: &Device, format: TextureFormat, size: [u32; 2], sample_count: u32) -> TextureView {
    let read = if sample_count == 1 { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
    let descriptor =
        TextureDescriptor { sample_count, ..described(format, size, TextureUsages::RENDER_ATTACHMENT | read) };
    device.create_texture(&descriptor).create_view(&Default::default())
}

pub fn painted(device: &Device, queue: &Queue, painting: &Painting) -> TextureView {
    let descriptor = TextureDescriptor {
        mip_level_count: painting.side.ilog2() + 1,
        ..described(COLOUR, [painting.side; 2], TextureUsages::TEXTURE_BINDING)
    };
    let texture =
        device.create_texture_with_data(queue, &descriptor, Default::default(), painting.pixels.as_flattened());
    texture.create_view(&Default::default())
}

pub fn sampler(device: &Device, edges: AddressMode, compare: Option<CompareFunction>) -> Sampler {
    device.create_sampler(&SamplerDescriptor {
        address_mode_u: edges,
        address_mode_v: edges,
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        mipmap_filter: MipmapFilterMode::Linear,
        compare,
        ..Default::default()
    })
}

pub fn group<const N: usize>(device: &Device, layout: &BindGroupLayout, all: [BindingResource; N]) -> BindGroup {
    let entries: Vec<_> =
        all.into_iter().zip(0..).map(|(resource, binding)| BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// Three clouds and a speckle, which repeat without a seam.
pub fn noise() -> Painting {
    let octave = |x: u32, y: u32, cells: u32, seed: i32| {
        let place = glam::uvec2(x, y).as_vec2() * cells as f32 / NOISE as f32;
        let (corner, share) = (place.as_uvec2(), place.fract());
        let eased = share * share * (3.0 - 2.0 * share);
        let value =
            |east, north| scatter(((corner.x + east) % cells) as i32, ((corner.y + north) % cells) as i32, seed);
        let row = |north| value(0, north) + (value(1, north) - value(0, north)) * eased.x;
        row(0) + (row(1) - row(0)) * eased.y
    };
    let pixel = |index: u32| {
        let (x, y) = (index % NOISE, index / NOISE);
        let cloud = |seed: i32| {
            let octaves = [(8, 0.44), (16, 0.28), (32, 0.17), (64, 0.11)];
            octaves.into_iter().map(|(cells, weight)| weight * octave(x, y, cells, seed * 100 + cells as i32)).sum()
        };
        [cloud(1), cloud(2), cloud(3), octave(x, y, NOISE / 2, 4)].map(|value: f32| (value * 255.0) as u8)
    };
    Painting::of(NOISE, (0..NOISE * NOISE).map(pixel).collect())
}
