//! What the start compiles beside the window's thread.

use super::compositor;
use crate::games::{self, Launch};
use crate::gpu::{self, Gpu};
use crate::render::{Offscreen, Quality};
use crate::sand::Source;
use crate::shell::start::compile_shaders;
use crate::shell::title::{Title, Topic};

#[test]
fn after_the_start_the_title_and_the_sandbox_compile_only_small_shaders() {
    let shared = gpu::for_tests();
    let gpu = Gpu::open(shared.adapter.clone()).unwrap();
    compile_shaders(&gpu, Offscreen::FORMAT, Quality::Low).unwrap();
    let before = gpu.compiled_pipelines();

    let (mut compositor, target) = (compositor(&gpu, Quality::Low), Offscreen::new(&gpu, [640, 360]));
    let mut title = Title::new(&compositor.graphics, &mut compositor.app, Topic::Menu).unwrap();
    compositor.offscreen_frame(&mut title, 2, &target.view).unwrap();
    let sandbox = games::ALL.iter().find(|game| game.name == "sandbox").unwrap();
    for scene in ["tower:672x432", "lake:90x60"] {
        let launch = Launch { scene: Some(Source::parse(scene.into()).unwrap()), ..Default::default() };
        let mut screen = (sandbox.open)(&compositor.graphics, &mut compositor.app, &launch).unwrap();
        for ticks in [1, 2] {
            compositor.offscreen_frame(&mut *screen, ticks, &target.view).unwrap();
        }
    }
    let mut later = gpu.compiled_pipelines();
    for pipeline in &before {
        later.remove(later.iter().position(|other| other == pipeline).unwrap());
    }
    later.dedup_by_key(|(shader, _)| *shader);
    assert!(matches!(later[..], [("render/backdrop", _)]), "{later:?}");
}
