//! The shaders that draw the games.

use super::Shader;

shaders! {
    TILE_STATES = "render/tile_states" + "shared/layout" + "shared/nearby";
    BACKDROP = "render/backdrop" + "shared/random" + "shared/quad";
    UI = "render/ui" + "shared/quad";
    SKY = "world/sky" + "world/view" + "shared/quad" + "shared/random";
    MESH = "world/mesh" + "world/view";
    VERTEX_LIT = "world/vertex_lit" + "world/view" + "world/mesh";
    SIGN = "world/sign" + "world/view" + "shared/quad";
    LAYER = "render/layer" + "shared/quad";
    BOARD = "render/board" + "render/changed_tiles" + "shared/quad" + "shared/palette";
    PAINT_FLOOR = "paint/floor" + "shared/quad" + "shared/random";
}

#[cfg(test)]
mod tests {
    use naga::{Arena, Expression, Handle, Literal, MathFunction, Module};

    use crate::gpu::shaders::{Sources, variants};

    /// The components of a constant expression, or `None` if it is known only at run time.
    fn constant(module: &Module, arena: &Arena<Expression>, handle: Handle<Expression>) -> Option<Vec<f32>> {
        match &arena[handle] {
            &Expression::Literal(Literal::F32(value)) => Some(vec![value]),
            Expression::ZeroValue(_) => Some(vec![0.0]),
            &Expression::Splat { value, .. } => constant(module, arena, value),
            &Expression::Constant(named) => {
                constant(module, &module.global_expressions, module.constants[named].init)
            }
            Expression::Compose { components, .. } => {
                let parts = components.iter().map(|&part| constant(module, arena, part));
                parts.collect::<Option<Vec<_>>>().map(|parts| parts.concat())
            }
            _ => None,
        }
    }

    /// The calls of `smoothstep` in `source` whose edges are not constants in rising order.
    fn doubtful_smoothsteps(source: &str) -> Vec<&str> {
        let module = naga::front::wgsl::parse_str(source).unwrap();
        let functions = module.functions.iter().map(|(_, function)| function);
        let mut doubtful = Vec::new();
        for function in functions.chain(module.entry_points.iter().map(|entry| &entry.function)) {
            let arena = &function.expressions;
            for (call, expression) in arena.iter() {
                if let &Expression::Math { fun: MathFunction::SmoothStep, arg, arg1: Some(arg1), .. } =
                    expression
                {
                    let edges = constant(&module, arena, arg).zip(constant(&module, arena, arg1));
                    let rises = |(low, high): (Vec<f32>, Vec<f32>)| {
                        low.iter().cycle().zip(high.iter().cycle()).take(4).all(|(low, high)| low < high)
                    };
                    doubtful.extend((!edges.is_some_and(rises)).then(|| &source[arena.get_span(call)]));
                }
            }
        }
        doubtful
    }

    /// With edges in any other order, Metal and SPIR-V leave the result undefined.
    #[test]
    fn every_smoothstep_has_constant_edges_in_rising_order() {
        for shader in variants() {
            let text = Sources::default().text(shader);
            let doubtful = doubtful_smoothsteps(&text);
            assert!(doubtful.is_empty(), "{}: scale the third argument instead in {doubtful:?}", shader.name);
        }
    }

    #[test]
    fn the_check_of_smoothstep_finds_reversed_and_variable_edges() {
        let count = |call: &str| {
            doubtful_smoothsteps(&format!("const K = 2.0; fn f(x: f32) {{ let y = {call}; }}")).len()
        };
        let good = ["smoothstep(-K, K, x)", "smoothstep(vec2(0.0), vec2(1.0, K), vec2(x))"];
        let bad = [
            "smoothstep(K, 1.0, x)",
            "smoothstep(vec2(0.0, 3.0), vec2(K), vec2(x))",
            "smoothstep(0.0, x, x)",
        ];
        assert_eq!((good.map(count), bad.map(count)), ([0; 2], [1; 3]));
    }
}
