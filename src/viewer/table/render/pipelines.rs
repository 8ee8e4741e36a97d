//! The pipelines, and what they are bound to. They keep to what WebGL2 can do.

use wgpu::*;

use crate::viewer::table::{
    ground::GroundCorner,
    models::Corner,
    picture::{Mark, Puff},
    pieces::Piece,
};

const SHADER: &str = include_str!("table.wgsl");
pub const COLOUR: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// Where a patch's painting lies, and its bounds.
pub type PatchPlace = [[f32; 4]; 2];

pub struct Pipelines {
    /// The globals; shadows, noise and marks; and one picture.
    pub layouts: [BindGroupLayout; 3],
    pub shadow: RenderPipeline,
    pub mark: RenderPipeline,
    pub ground: RenderPipeline,
    pub model: RenderPipeline,
    pub sky: RenderPipeline,
    pub puff: RenderPipeline,
    pub finished: RenderPipeline,
}

#[derive(Clone, Copy)]
struct Recipe<'a> {
    corner: &'a str,
    /// Its fragment shader, and what it draws on.
    colour: Option<(&'a str, TextureFormat)>,
    groups: usize,
    buffers: &'a [VertexBufferLayout<'a>],
    /// Whether it writes its depth, if it has any.
    depth: Option<bool>,
    samples: u32,
    blend: Option<BlendState>,
    primitive: PrimitiveState,
}

fn each<T>(step_mode: VertexStepMode, attributes: &[VertexAttribute]) -> VertexBufferLayout<'_> {
    VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}

fn layouts(device: &Device) -> [BindGroupLayout; 3] {
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: TextureViewDimension::D2,
        multisampled: false,
    };
    let (picture, sampler) =
        (texture(TextureSampleType::Float { filterable: true }), BindingType::Sampler(SamplerBindingType::Filtering));
    let globals =
        BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
    let nearer = BindingType::Sampler(SamplerBindingType::Comparison);
    [&[globals][..], &[texture(TextureSampleType::Depth), nearer, picture, sampler, picture], &[picture, sampler]].map(
        |types| {
            let entry = |(&ty, binding)| BindGroupLayoutEntry {
                binding,
                visibility: ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&BindGroupLayoutDescriptor { label: None, entries: &entries })
        },
    )
}

impl Recipe<'_> {
    fn make(self, device: &Device, module: &ShaderModule, layouts: &[BindGroupLayout; 3]) -> RenderPipeline {
        let bind_group_layouts = &layouts.each_ref().map(Some)[..self.groups];
        let layout =
            device.create_pipeline_layout(&PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        let targets = [self.colour.map(|(_, format)| ColorTargetState { blend: self.blend, ..format.into() })];
        device.create_render_pipeline(&RenderPipelineDescriptor {
            label: Some(self.corner),
            layout: Some(&layout),
            vertex: VertexState {
                module,
                entry_point: Some(self.corner),
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            fragment: self.colour.map(|(name, _)| FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: self.primitive,
            depth_stencil: self.depth.map(|writes| DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(writes),
                depth_compare: Some(CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

impl Pipelines {
    pub fn new(device: &Device, samples: u32, window: TextureFormat) -> Self {
        use VertexStepMode::{Instance, Vertex};
        let source = ShaderSource::Wgsl(SHADER.into());
        let (module, layouts) =
            (device.create_shader_module(ShaderModuleDescriptor { label: Some("table"), source }), layouts(device));
        let make = |recipe: Recipe| recipe.make(device, &module, &layouts);
        let models = [
            each::<Corner>(
                Vertex,
                &const { vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Float32x4] },
            ),
            each::<Piece>(
                Instance,
                &const {
                    vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Unorm8x4, 8 => Unorm8x4, 9 => Unorm8x4]
                },
            ),
        ];
        let ground = [
            each::<GroundCorner>(Vertex, &const { vertex_attr_array![0 => Float32x3, 1 => Snorm8x4] }),
            each::<PatchPlace>(Instance, &const { vertex_attr_array![2 => Float32x4, 3 => Float32x4] }),
        ];
        let puffs =
            [each::<Puff>(Instance, &const { vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Unorm8x4] })];
        let marks = [each::<Mark>(Vertex, &const { vertex_attr_array![0 => Float32x2, 1 => Unorm8x4] })];
        let (over, solid) = (
            Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            PrimitiveState { cull_mode: Some(Face::Back), ..Default::default() },
        );
        let sky = Recipe {
            corner: "whole_screen",
            colour: Some(("sky", COLOUR)),
            groups: 2,
            buffers: &[],
            depth: Some(false),
            samples,
            blend: None,
            primitive: PrimitiveState::default(),
        };
        let model = Recipe {
            corner: "model_corner",
            colour: Some(("model", COLOUR)),
            buffers: &models,
            depth: Some(true),
            primitive: solid,
            ..sky
        };
        let (flat, strip) = (
            Recipe { depth: None, samples: 1, ..sky },
            PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..Default::default() },
        );
        Self {
            shadow: make(Recipe { corner: "shadow_corner", colour: None, groups: 1, samples: 1, ..model }),
            mark: make(Recipe {
                corner: "mark_corner",
                colour: Some(("mark", COLOUR)),
                groups: 0,
                buffers: &marks,
                blend: over,
                ..flat
            }),
            ground: make(Recipe {
                corner: "ground_corner",
                colour: Some(("ground", COLOUR)),
                groups: 3,
                buffers: &ground,
                ..model
            }),
            model: make(model),
            sky: make(sky),
            puff: make(Recipe {
                corner: "puff_corner",
                colour: Some(("puff", COLOUR)),
                buffers: &puffs,
                blend: over,
                primitive: strip,
                ..sky
            }),
            finished: make(Recipe { colour: Some(("finished", window)), groups: 3, ..flat }),
            layouts,
        }
    }
}
