//! Draws a picture with Bevy's renderer: shadows, marks and the table each in a pass, then the whole into the window.

mod buffers;
mod passes;
mod pipelines;
mod textures;

use bevy::{
    prelude::*,
    render::{
        render_phase::TrackedRenderPass,
        renderer::{RenderDevice, RenderQueue},
        sync_world::RenderEntity,
    },
};
use bevy_egui::{
    egui::PaintCallbackInfo,
    render::{EguiBevyPaintCallbackImpl, EguiPipelineKey},
};
pub use passes::Renderer;

use super::picture::Picture;

/// It is made when the table is first shown, and lives in the render world. A browser's handles cannot be shared
/// between threads, which Bevy's wrapper allows for.
#[derive(Resource)]
struct Kept(bevy::render::renderer::WgpuWrapper<Renderer>);

impl EguiBevyPaintCallbackImpl for Picture {
    fn update(&self, _: PaintCallbackInfo, _: RenderEntity, key: EguiPipelineKey, world: &mut World) {
        let (device, queue) = (world.resource::<RenderDevice>().clone(), world.resource::<RenderQueue>().clone());
        let device = device.wgpu_device();
        if world.get_resource::<Kept>().is_none_or(|kept| kept.0.detail != self.detail) {
            let renderer = Renderer::new(device, &queue, self.detail, key.target_format);
            world.insert_resource(Kept(bevy::render::renderer::WgpuWrapper::new(renderer)));
        }
        let size = Vec2::from(self.pixels).max(Vec2::ONE);
        let widest = device.limits().max_texture_dimension_2d as f32;
        let share = (self.detail.most_pixels / size.element_product()).sqrt().min(widest / size.max_element()).min(1.0);
        world.resource_mut::<Kept>().0.draw(device, &queue, self, (size * share).max(Vec2::ONE).as_uvec2().into());
    }

    fn render<'pass>(
        &self,
        _: PaintCallbackInfo,
        pass: &mut TrackedRenderPass<'pass>,
        _: RenderEntity,
        _: EguiPipelineKey,
        world: &'pass World,
    ) {
        if let Some(kept) = world.get_resource::<Kept>() {
            kept.0.show(pass.wgpu_pass());
        }
    }
}
