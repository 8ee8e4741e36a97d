// Metres east, north and up. Colours come in and go out as sRGB, as egui blends them; light is added in between.

struct Globals {
    view: mat4x4f,     // both matrices take points given from the eye
    sun_view: mat4x4f,
    eye: vec4f,        // w: seconds of animation
    right: vec4f,      // w: the tangent of half the view's width
    up: vec4f,         // w: and of half its height
    ahead: vec4f,      // w: how many fires there are
    sun: vec4f,        // w: metres to a pixel of the shadows
    sunlight: vec4f,   // w: darkness
    ambient: vec4f,    // w: overcast
    horizon: vec4f,    // w: metres in which the haze thickens
    zenith: vec4f,     // w: metres at which it begins
    marks: vec4f,      // the middle of what is drawn on the ground, half its side, and its strength
    board: vec4f,      // the map's size; the figures' scale; 1 for full detail
    fires: array<vec4f, 24>, // w: metres that it lights
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var shadows: texture_depth_2d;
@group(1) @binding(1) var nearer: sampler_comparison;
@group(1) @binding(2) var noises: texture_2d<f32>;
@group(1) @binding(3) var repeating: sampler;
@group(1) @binding(4) var marks: texture_2d<f32>;
@group(2) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(1) var smoothly: sampler;

fn noise(at: vec2f) -> vec4f {
    return textureSampleBias(noises, repeating, at, -0.7);
}

// Ground that is seen aslant stays sharp. A software renderer's own way of doing this can take minutes.
fn aslant(image: texture_2d<f32>, how: sampler, at: vec2f) -> vec4f {
    let across = dpdx(at);
    let away = dpdy(at) * 0.25;
    if globals.board.w < 0.5 {
        return textureSampleGrad(image, how, at, across, away * 1.6);
    }
    var sum = vec4f(0.0);
    for (var n = -1.5; n < 2.0; n += 1.0) {
        sum += textureSampleGrad(image, how, at + away * n, across, away);
    }
    return sum * 0.25;
}

fn linear(colour: vec3f) -> vec3f {
    return pow(colour, vec3f(2.2));
}

fn shown(light: vec3f) -> vec3f {
    return pow(max(light, vec3f(0.0)) * 1.12 / (1.0 + light * 0.22), vec3f(1.0 / 2.2));
}

fn haze(distance: f32) -> f32 {
    let depth = max(distance - globals.zenith.w, 0.0) / globals.horizon.w;
    return 1.0 - exp(-depth * (0.6 + depth));
}

fn hazed(colour: vec3f, from_eye: vec3f) -> vec3f {
    return mix(colour, shown(globals.horizon.rgb), haze(length(from_eye)));
}

fn sunlit(from_eye: vec3f, normal: vec3f) -> f32 {
    let seen = globals.sun_view * vec4f(from_eye + (normal * 1.3 + globals.sun.xyz * 1.5) * globals.sun.w, 1.0);
    let at = seen.xy * vec2f(0.5, -0.5) + 0.5;
    var lit = textureSampleCompareLevel(shadows, nearer, at, seen.z);
    if globals.board.w > 0.5 {
        let pixel = 1.0 / 4096.0;
        lit += textureSampleCompareLevel(shadows, nearer, at + vec2f(1.1, 0.4) * pixel, seen.z);
        lit += textureSampleCompareLevel(shadows, nearer, at + vec2f(-1.1, -0.4) * pixel, seen.z);
        lit += textureSampleCompareLevel(shadows, nearer, at + vec2f(0.4, -1.1) * pixel, seen.z);
        lit += textureSampleCompareLevel(shadows, nearer, at + vec2f(-0.4, 1.1) * pixel, seen.z);
        lit /= 5.0;
    }
    let cloud = textureSampleLevel(noises, repeating, (from_eye.xy + globals.eye.xy + globals.eye.w * 9.0) / 9000.0, 0.0).g;
    let near = 1.0 - smoothstep(4000.0, 14000.0, length(from_eye));
    return mix(lit, 1.0, smoothstep(0.85, 1.0, max(abs(seen.x), abs(seen.y)))) * (1.0 - 0.4 * near * smoothstep(0.54, 0.68, cloud));
}

fn lighting(from_eye: vec3f, normal: vec3f, lit: f32) -> vec3f {
    let bounce = globals.ambient.rgb * vec3f(0.62, 0.56, 0.36) + globals.sunlight.rgb * 0.05;
    var light = mix(bounce, globals.ambient.rgb, normal.z * 0.5 + 0.5);
    light += globals.sunlight.rgb * lit * clamp(dot(normal, globals.sun.xyz) * 0.92 + 0.08, 0.0, 1.0);
    for (var n = 0; n < i32(globals.ahead.w); n++) {
        let toward = (globals.fires[n].xyz - from_eye) / globals.fires[n].w;
        let near = max(1.0 - length(toward), 0.0);
        light += vec3f(3.4, 1.35, 0.34) * near * near * near * (0.3 + max(dot(normalize(toward), normal), 0.0));
    }
    return light;
}

// ---- The sky, and the finished picture.

struct Screen {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
}

@vertex
fn whole_screen(@builtin(vertex_index) corner: u32) -> Screen {
    let at = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Screen(vec4f(at, 1.0, 1.0), at);
}

fn sky_colour(ray: vec3f) -> vec3f {
    return mix(globals.horizon.rgb, globals.zenith.rgb, 1.0 - exp(-max(ray.z, 0.0) * 4.5));
}

@fragment
fn sky(screen: Screen) -> @location(0) vec4f {
    let ray = normalize(globals.ahead.xyz + globals.right.xyz * globals.right.w * screen.at.x + globals.up.xyz * globals.up.w * screen.at.y);
    let over = ray.xy / (max(ray.z, 0.0) + 0.11) * 0.11 + globals.eye.w * 0.0008;
    let thick = noise(over).r;
    let cloud = smoothstep(0.52 - 0.3 * globals.ambient.w, 0.68, thick) * smoothstep(0.0, 0.07, ray.z);
    let glare = pow(max(dot(ray, globals.sun.xyz), 0.0), 60.0) * smoothstep(0.0, 0.05, ray.z);
    let lining = mix(globals.horizon.rgb, globals.ambient.rgb + globals.sunlight.rgb * 0.5, 0.75);
    let speck = fract(sin(dot(floor(ray * 520.0), vec3f(12.99, 78.23, 37.72))) * 4375.85);
    let star = smoothstep(0.9975, 1.0, speck) * globals.sunlight.w * (1.0 - globals.ambient.w) * smoothstep(0.02, 0.15, ray.z);
    let clear = sky_colour(ray) + globals.sunlight.rgb * glare * 0.5 + star * 0.5;
    return vec4f(shown(mix(clear, lining * (1.15 - 0.9 * smoothstep(0.58, 0.95, thick)), cloud * 0.85)), 1.0);
}

@fragment
fn finished(screen: Screen) -> @location(0) vec4f {
    let colour = textureSample(picture, smoothly, screen.at * vec2f(0.5, -0.5) + 0.5).rgb;
    return vec4f(colour * (1.0 - 0.07 * dot(screen.at, screen.at)), 1.0);
}

// ---- What is drawn flat on the ground.

struct Marked {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn mark_corner(@location(0) at: vec2f, @location(1) colour: vec4f) -> Marked {
    return Marked(vec4f(at, 0.0, 1.0), colour);
}

@fragment
fn mark(marked: Marked) -> @location(0) vec4f {
    return marked.colour;
}

// ---- The ground.

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
    @location(1) normal: vec3f,
    @location(2) painted: vec2f,
    @location(3) within: vec2f,
}

@vertex
fn ground_corner(
    @location(0) at: vec3f, @location(1) normal: vec4f, @location(2) painting: vec4f, @location(3) bounds: vec4f,
) -> Ground {
    let from_eye = at - globals.eye.xyz;
    let within = (at.xy - bounds.xy) / (bounds.zw - bounds.xy);
    return Ground(globals.view * vec4f(from_eye, 1.0), from_eye, normal.xyz, (at.xy - painting.xy) / painting.zw, within);
}

@fragment
fn ground(ground: Ground) -> @location(0) vec4f {
    let at = ground.from_eye.xy + globals.eye.xy;
    let size = globals.board.z;
    let paint = aslant(picture, smoothly, ground.painted);
    let broad = noise(at / (170.0 * size));
    let fine = noise(at / (11.0 * size));
    let drift = globals.eye.w * vec2f(0.008, 0.005);
    let bent = at + (noise(at / (2900.0 * size)).gb - 0.5) * 45.0 * size;
    let waves = noise(bent / (vec2f(150.0, 260.0) * size) + drift) + noise(bent.yx / (vec2f(113.0, 61.0) * size) - drift) - 1.0;
    let swell = waves * (0.35 + 0.65 * smoothstep(0.2, 0.14, paint.r)) / (1.0 + length(ground.from_eye) / 5000.0);
    let marked_at = (at - globals.marks.xy) / globals.marks.z;
    let edge = 1.0 - smoothstep(0.85, 1.0, max(abs(marked_at.x), abs(marked_at.y)));
    let marked = textureSample(marks, repeating, marked_at * vec2f(0.5, -0.5) + 0.5) * edge * globals.marks.w;
    if any(abs(ground.within - 0.5) > vec2f(0.504)) {
        discard;
    }

    let water = paint.a;
    let slope = normalize(ground.normal);
    let rock = smoothstep(0.8, 0.62, slope.z + (broad.g - 0.5) * 0.25) * (1.0 - water);
    let flock = 1.0 + ((broad.r - 0.5) * 0.42 + (fine.r - 0.5) * 0.36 + (fine.a - 0.5) * 0.5) * (1.0 - water);
    let beyond = max(max(-at.x, -at.y), max(at.x - globals.board.x, at.y - globals.board.y));
    var albedo = linear(mix(paint.rgb, vec3f(0.58, 0.55, 0.49), rock * 0.8)) * flock * (1.0 + swell.r * 0.9 * water);
    albedo = mix(albedo, vec3f(dot(albedo, vec3f(0.33))), 0.22 * step(0.0, beyond) * (1.0 - water));
    // Slopes are lit as if steeper still, which brings out the folds.
    let normal = normalize(mix(slope * vec3f(vec2f(1.5 + 1.5 * smoothstep(2000.0, 9000.0, length(ground.from_eye))), 1.0), vec3f(swell.gb * 0.33, 1.0), water));
    let lit = sunlit(ground.from_eye, slope);
    var light = albedo * lighting(ground.from_eye, normal, lit);

    let ray = reflect(normalize(ground.from_eye), normal);
    let glance = 0.03 + 0.45 * pow(1.0 - clamp(ray.z, 0.0, 1.0), 5.0);
    let glint = globals.sunlight.rgb * lit * pow(max(dot(ray, globals.sun.xyz), 0.0), 120.0) * 0.5;
    light = mix(light, sky_colour(ray), glance * water) + glint * water;
    light += smoothstep(0.33, 0.45, swell.r + (fine.r - 0.5) * 0.25) * water * globals.ambient.rgb * 0.35;

    let inked = marked.rgb * (0.8 + 0.2 * lit) * (1.0 - 0.55 * globals.sunlight.w);
    return vec4f(hazed(shown(light) * (1.0 - marked.a) + inked, ground.from_eye), 1.0);
}

// ---- Models.

struct Corner {
    @location(0) at: vec3f,
    @location(1) normal: vec4f,
    @location(2) paint: vec4f,  // a: which kind, as in models/mesh.rs
    @location(3) hinge: vec4f,  // forward and up to it, radians of swing, and when in the stride
}

struct Piece {
    @location(4) at: vec4f,     // w: phase
    @location(5) size: vec4f,   // w: stride
    @location(6) turn: vec4f,   // facing, pitch and roll
    @location(7) coat: vec4f,
    @location(8) trim: vec4f,
    @location(9) base: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
    @location(1) normal: vec3f,
    @location(2) albedo: vec3f,
    @location(3) finish: vec3f, // how much it glows, gleams, and lets light through
}

fn turned(way: vec2f, angle: f32) -> vec2f {
    return vec2f(way.x * cos(angle) - way.y * sin(angle), way.x * sin(angle) + way.y * cos(angle));
}

fn set_down(way: vec3f, turn: vec4f) -> vec3f {
    let rolled = turned(way.zx, turn.w);
    let pitched = turned(vec2f(way.y, rolled.x), turn.z);
    return vec3f(vec2f(turn.y, -turn.x) * rolled.y + turn.xy * pitched.x, pitched.y);
}

fn placed(corner: Corner, piece: Piece) -> Surface {
    let kind = u32(corner.paint.a * 255.0 + 0.5);
    let swing = corner.hinge.z * piece.size.w * sin(piece.at.w + corner.hinge.w);
    var at = vec3f(corner.at.x, corner.hinge.xy + turned(corner.at.yz - corner.hinge.xy, swing));
    var normal = vec3f(corner.normal.x, turned(corner.normal.yz, swing));
    var paint = corner.paint.rgb;
    var finish = vec3f(0.0);
    switch kind {
        case 1u: { paint *= piece.coat.rgb; }
        case 2u: { paint *= piece.trim.rgb; }
        case 3u: { paint *= piece.base.rgb; }
        case 4u: {
            // One stripe of a flag: its trim says where it lies in the whole cloth.
            let out = mix(piece.trim.r, piece.trim.b, at.y);
            let up = mix(piece.trim.g, piece.trim.a, at.z);
            let wave = out * 7.0 + up * 1.6 - piece.at.w;
            at = vec3f(sin(wave) * 0.13 * sqrt(out), out * 0.94, -up - out * out * 0.2);
            normal = normalize(vec3f(1.0, -cos(wave) * 0.7, 0.25)) * normal.x;
            paint = piece.coat.rgb;
            finish.z = 1.0;
        }
        case 5u: { finish.x = 1.0; }
        case 6u: {
            finish.x = step(0.55, globals.sunlight.w) * step(0.4, fract(piece.at.x * 0.37 + piece.at.y * 0.73));
            paint = mix(paint, vec3f(1.0, 0.76, 0.36), finish.x);
        }
        case 7u: { finish.y = 1.0; }
        case 8u: { finish.z = 1.0; }
        default: {}
    }
    let from_eye = piece.at.xyz - globals.eye.xyz + set_down(at * piece.size.xyz, piece.turn);
    let albedo = mix(vec3f(0.8), linear(paint), piece.coat.a);
    return Surface(vec4f(0.0), from_eye, set_down(normalize(normal / piece.size.xyz), piece.turn), albedo, finish);
}

@vertex
fn model_corner(corner: Corner, piece: Piece) -> Surface {
    var surface = placed(corner, piece);
    surface.clip = globals.view * vec4f(surface.from_eye, 1.0);
    return surface;
}

@vertex
fn shadow_corner(corner: Corner, piece: Piece) -> @builtin(position) vec4f {
    return globals.sun_view * vec4f(placed(corner, piece).from_eye, 1.0);
}

@fragment
fn model(surface: Surface) -> @location(0) vec4f {
    let normal = normalize(surface.normal);
    let ray = normalize(surface.from_eye);
    let lit = sunlit(surface.from_eye, normal);
    // A lamp over the watcher's shoulder keeps the coats bright against the sun.
    let lamp = globals.ambient.ggg * 0.5 * max(-dot(ray, normal), 0.0);
    let through = globals.sunlight.rgb * surface.finish.z * 0.32 * max(0.3 - dot(normal, globals.sun.xyz), 0.0);
    var light = surface.albedo * (lighting(surface.from_eye, normal, lit) + lamp + through);
    light += globals.sunlight.rgb * lit * (0.03 + 0.9 * surface.finish.y) * pow(max(dot(reflect(ray, normal), globals.sun.xyz), 0.0), 10.0);
    return vec4f(hazed(shown(mix(light, surface.albedo * 1.5, surface.finish.x)), surface.from_eye), 1.0);
}

// ---- Smoke, dust and flames.

struct Cloud {
    @builtin(position) clip: vec4f,
    @location(0) within: vec2f,
    @location(1) colour: vec4f,
    @location(2) form: vec3f, // its seed, its height above the ground in radii, and the haze
}

@vertex
fn puff_corner(
    @builtin(vertex_index) corner: u32, @location(0) ball: vec4f, @location(1) form: vec2f, @location(2) colour: vec4f,
) -> Cloud {
    let within = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
    let middle = ball.xyz - globals.eye.xyz;
    let from_eye = middle + (globals.right.xyz * within.x + globals.up.xyz * within.y) * ball.w;
    // It thins as the eye comes into it.
    let clear = smoothstep(1.0, 5.0, length(middle) / ball.w);
    let height = (from_eye.z + globals.eye.z - form.x) / ball.w;
    return Cloud(globals.view * vec4f(from_eye, 1.0), within, vec4f(colour.rgb, colour.a * clear), vec3f(form.y, height, haze(length(middle))));
}

@fragment
fn puff(cloud: Cloud) -> @location(0) vec4f {
    let at = cloud.within * 0.075 + cloud.form.x * vec2f(7.3, 3.1);
    let lumps = noise(at).r;
    let above = noise(at + vec2f(0.006, 0.014)).r;
    let inward = max(1.0 - length(cloud.within), 0.0);
    let grounded = smoothstep(0.0, 0.3, cloud.form.y);
    if cloud.form.x < 0.0 {
        let glow = inward * inward * cloud.colour.a * (1.0 - cloud.form.z) * grounded;
        return vec4f(cloud.colour.rgb * glow * 1.6 + pow(glow, 2.5), min(glow * 1.3, 1.0) * (1.0 - globals.sunlight.w));
    }
    let thick = smoothstep(0.05, 0.75, inward * (0.15 + lumps * 1.9)) * cloud.colour.a * grounded;
    let lit = clamp(0.55 + cloud.within.y * 0.4 + (lumps - above) * 2.2, 0.0, 1.0);
    let light = linear(cloud.colour.rgb) * (mix(globals.ambient.rgb, globals.ambient.ggg, 0.6) * 1.05 + globals.sunlight.rgb * lit * 0.55);
    return vec4f(mix(shown(light), shown(globals.horizon.rgb), cloud.form.z) * thick, thick);
}
