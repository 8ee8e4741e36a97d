//! What is kept on the graphics card, and the passes of one frame.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use wgpu::*;

use super::{
    buffers::{Growing, fixed},
    pipelines::{COLOUR, DEPTH, PatchPlace, Pipelines},
    textures::{group, noise, painted, sampler, target},
};
use crate::viewer::table::{
    ground::{Patch, Tile, triangles},
    models::Model,
    picture::{Detail, Globals, Picture},
    pieces::{Piece, Pieces},
};

struct Canvas {
    size: [u32; 2],
    /// Where there are several samples to a pixel.
    sampled: Option<TextureView>,
    finished: TextureView,
    depth: TextureView,
    group: BindGroup,
}

pub struct Renderer {
    pub detail: Detail,
    pipelines: Pipelines,
    globals: Buffer,
    groups: [BindGroup; 2],
    shadows: TextureView,
    marks: TextureView,
    smoothly: Sampler,
    canvas: Option<Canvas>,
    drawn: Option<(u64, [u32; 2])>,
    /// Each model's corners and triangles, and each tile's corners and painting.
    meshes: HashMap<Model, [Buffer; 2]>,
    tiles: HashMap<usize, (Weak<Tile>, Buffer, BindGroup)>,
    ground_triangles: Buffer,
    scenery_sent: Weak<Pieces>,
    scenery: Growing,
    pieces: Growing,
    patches: Growing,
    puffs: Growing,
    mark_corners: Growing,
}

fn key(patch: &Patch) -> usize {
    Arc::as_ptr(&patch.tile).addr()
}

fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    colour: Option<(&TextureView, Option<&TextureView>)>,
    depth: Option<&TextureView>,
) -> RenderPass<'a> {
    let colour = colour.map(|(view, resolve_target)| {
        Some(RenderPassColorAttachment { view, resolve_target, depth_slice: None, ops: Default::default() })
    });
    let depth_ops = Some(Operations { load: LoadOp::Clear(1.0), store: StoreOp::Store });
    encoder.begin_render_pass(&RenderPassDescriptor {
        color_attachments: colour.as_slice(),
        depth_stencil_attachment: depth.map(|view| RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

impl Renderer {
    pub fn new(device: &Device, queue: &Queue, detail: Detail, window: TextureFormat) -> Self {
        let pipelines = Pipelines::new(device, detail.samples, window);
        let globals = fixed(device, &[0u8; size_of::<Globals>()], BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let square =
            |format, side: u32| target(device, format, [side.min(device.limits().max_texture_dimension_2d); 2], 1);
        let (shadows, marks) = (square(DEPTH, detail.shadow_pixels), square(COLOUR, detail.mark_pixels));
        let (nearer, noise, repeating) = (
            sampler(device, AddressMode::ClampToEdge, Some(CompareFunction::LessEqual)),
            painted(device, queue, &noise()),
            sampler(device, AddressMode::Repeat, None),
        );
        let shared = [
            BindingResource::TextureView(&shadows),
            BindingResource::Sampler(&nearer),
            BindingResource::TextureView(&noise),
            BindingResource::Sampler(&repeating),
            BindingResource::TextureView(&marks),
        ];
        let [scenery, pieces, patches, puffs, mark_corners] = [(); 5].map(|()| Growing::new(device, 1024));
        Self {
            groups: [
                group(device, &pipelines.layouts[0], [globals.as_entire_binding()]),
                group(device, &pipelines.layouts[1], shared),
            ],
            smoothly: sampler(device, AddressMode::ClampToEdge, None),
            ground_triangles: fixed(device, &triangles(), BufferUsages::INDEX),
            canvas: None,
            drawn: None,
            meshes: HashMap::new(),
            tiles: HashMap::new(),
            scenery_sent: Weak::new(),
            detail,
            pipelines,
            globals,
            shadows,
            marks,
            scenery,
            pieces,
            patches,
            puffs,
            mark_corners,
        }
    }

    fn to_read(&self, device: &Device, view: &TextureView) -> BindGroup {
        group(
            device,
            &self.pipelines.layouts[2],
            [BindingResource::TextureView(view), BindingResource::Sampler(&self.smoothly)],
        )
    }

    fn send(&mut self, device: &Device, queue: &Queue, picture: &Picture) {
        queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&picture.globals));
        self.tiles.retain(|_, (tile, ..)| tile.strong_count() > 0);
        for patch @ Patch { tile, .. } in &picture.patches {
            if !self.tiles.contains_key(&key(patch)) {
                let painting = self.to_read(device, &painted(device, queue, &tile.painting));
                self.tiles.insert(
                    key(patch),
                    (Arc::downgrade(tile), fixed(device, &tile.corners, BufferUsages::VERTEX), painting),
                );
            }
        }
        for (model, _) in picture.pieces.batches.iter().chain(&picture.scenery.batches) {
            self.meshes.entry(*model).or_insert_with(|| {
                let mesh = model.mesh();
                [
                    fixed(device, &mesh.corners, BufferUsages::VERTEX),
                    fixed(device, &mesh.triangles, BufferUsages::INDEX),
                ]
            });
        }
        if self.scenery_sent.as_ptr() != Arc::as_ptr(&picture.scenery) {
            self.scenery_sent = Arc::downgrade(&picture.scenery);
            self.scenery.write(device, queue, picture.scenery.batches.iter().map(|(_, pieces)| &pieces[..]));
        }
        self.pieces.write(device, queue, picture.pieces.batches.iter().map(|(_, pieces)| &pieces[..]));
        let place = |Patch { tile, bounds: [low, high] }: &Patch| {
            let (corner, across) = (tile.area.top_left, tile.area.bottom_right() - tile.area.top_left);
            [[corner.x, corner.y, across.x, across.y], [low.x, low.y, high.x, high.y]]
        };
        let places: Vec<PatchPlace> = picture.patches.iter().map(place).collect();
        self.patches.write(device, queue, [&places[..]].into_iter());
        self.puffs.write(device, queue, [&picture.puffs[..]].into_iter());
        self.mark_corners.write(device, queue, [&picture.marks[..]].into_iter());
    }

    fn models(&self, pass: &mut RenderPass, picture: &Picture, wanted: impl Fn(Model) -> bool) {
        for (pieces, buffer) in [(&picture.pieces, &self.pieces), (&*picture.scenery, &self.scenery)] {
            let mut from = 0;
            for (model, pieces) in &pieces.batches {
                if wanted(*model) && !pieces.is_empty() {
                    let [corners, triangles] = &self.meshes[model];
                    pass.set_vertex_buffer(0, corners.slice(..));
                    pass.set_vertex_buffer(1, buffer.0.slice(from..));
                    pass.set_index_buffer(triangles.slice(..), IndexFormat::Uint32);
                    pass.draw_indexed(0..triangles.size() as u32 / 4, 0, 0..pieces.len() as u32);
                }
                from += (pieces.len() * size_of::<Piece>()) as u64;
            }
        }
    }

    fn table(&self, pass: &mut RenderPass, picture: &Picture) {
        self.groups.iter().zip(0..).for_each(|(group, index)| pass.set_bind_group(index, group, &[]));
        pass.set_pipeline(&self.pipelines.model);
        self.models(pass, picture, |_| true);
        pass.set_pipeline(&self.pipelines.ground);
        pass.set_index_buffer(self.ground_triangles.slice(..), IndexFormat::Uint32);
        for (patch, index) in picture.patches.iter().zip(0..) {
            let (_, corners, painting) = &self.tiles[&key(patch)];
            pass.set_bind_group(2, painting, &[]);
            pass.set_vertex_buffer(0, corners.slice(..));
            pass.set_vertex_buffer(1, self.patches.0.slice(index * size_of::<PatchPlace>() as u64..));
            pass.draw_indexed(0..self.ground_triangles.size() as u32 / 4, 0, 0..1);
        }
        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&self.pipelines.puff);
        pass.set_vertex_buffer(0, self.puffs.0.slice(..));
        pass.draw(0..4, 0..picture.puffs.len() as u32);
    }

    pub fn draw(&mut self, device: &Device, queue: &Queue, picture: &Picture, size: [u32; 2]) {
        // Pointing at a panel is no reason to draw a still table again.
        let wanted = Some((picture.fingerprint(), size));
        if std::mem::replace(&mut self.drawn, wanted) == wanted {
            return;
        }
        self.send(device, queue, picture);
        let canvas = self.canvas.take().filter(|canvas| canvas.size == size).unwrap_or_else(|| {
            let (samples, finished) = (self.detail.samples, target(device, COLOUR, size, 1));
            let sampled = (samples > 1).then(|| target(device, COLOUR, size, samples));
            Canvas {
                size,
                sampled,
                depth: target(device, DEPTH, size, samples),
                group: self.to_read(device, &finished),
                finished,
            }
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = begin(&mut encoder, None, Some(&self.shadows));
        pass.set_pipeline(&self.pipelines.shadow);
        pass.set_bind_group(0, &self.groups[0], &[]);
        self.models(&mut pass, picture, Model::casts_a_shadow);
        drop(pass);
        let mut pass = begin(&mut encoder, Some((&self.marks, None)), None);
        pass.set_pipeline(&self.pipelines.mark);
        pass.set_vertex_buffer(0, self.mark_corners.0.slice(..));
        pass.draw(0..picture.marks.len() as u32, 0..1);
        drop(pass);
        let colour =
            canvas.sampled.as_ref().map_or((&canvas.finished, None), |sampled| (sampled, Some(&canvas.finished)));
        self.table(&mut begin(&mut encoder, Some(colour), Some(&canvas.depth)), picture);
        queue.submit([encoder.finish()]);
        self.canvas = Some(canvas);
    }

    pub fn show(&self, pass: &mut RenderPass) {
        let Some(canvas) = &self.canvas else { return };
        pass.set_pipeline(&self.pipelines.finished);
        self.groups
            .iter()
            .chain([&canvas.group])
            .zip(0..)
            .for_each(|(group, index)| pass.set_bind_group(index, group, &[]));
        pass.draw(0..3, 0..1);
    }
}
