//! Falling sand that is exact and fast, and the game of Sand Bingo that runs on it.
//!
//! One short sequential rule, [`Field::step`], defines the sand. [`GpuSand`] and [`CpuSand`] give its
//! result bit for bit, and far faster. So the same seed and the same calls give the same field on
//! every machine, however the steps are batched.
//!
//! For the sand alone, turn off the default `game` feature. No system header is needed then.
//!
//! ```toml
//! sand-bingo = { version = "0.1", default-features = false }
//! ```
//!
//! # Running a field
//!
//! A [`Field`] is a rectangle of [`Pixel`]s, with `y` counted from the bottom. An [`Engine`] takes a
//! copy, and can then be [edited](Edit), stepped and asked for [reports](Report).
//!
//! ```
//! use sand_bingo::{Area, CpuSand, Edit, Engine, Field, Pixel, Stroke};
//!
//! let mut sand = CpuSand::new(&Field::new(200, 100)?, 1);
//! sand.edit(Edit::brush(Stroke { from: [60, 50], to: [140, 30], radius: 1 }, Pixel::Wall));
//! sand.edit(Edit::fill(Area::new(80, 80, 20, 10), Pixel::Oasis));
//! sand.watch(&[Area::new(0, 0, 200, 20)])?;
//! sand.step(10_000);
//!
//! let report = sand.wait()?;
//! assert!(report.settled);
//! println!("{} grains got past the ledge in {} steps", report.regions[0].oasis, report.busy_until);
//! # Ok::<(), sand_bingo::Error>(())
//! ```
//!
//! # A live program on the GPU
//!
//! [`GpuSand`] runs on a device of yours, from the [`wgpu`] that this crate re-exports. Each frame,
//! queue edits and steps, [`flush`](Engine::flush) once, and let a [`SandRenderer`] draw into your
//! texture. None of this waits for the GPU or reads the field back; reports arrive a few frames late.
//!
//! ```
//! use sand_bingo::{Background, Edit, Engine, GpuSand, Pixel, SandRenderer, Scene, Stroke, Viewport, wgpu};
//!
//! # let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
//! # let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
//! # let format = wgpu::TextureFormat::Rgba8UnormSrgb;
//! # let target = device.create_texture(&wgpu::TextureDescriptor {
//! #     label: None, size: wgpu::Extent3d { width: 640, height: 480, depth_or_array_layers: 1 },
//! #     mip_level_count: 1, sample_count: 1, dimension: wgpu::TextureDimension::D2, format,
//! #     usage: wgpu::TextureUsages::RENDER_ATTACHMENT, view_formats: &[],
//! # }).create_view(&Default::default());
//! # let pointer = [320.0, 40.0];
//! let field = "funnels:320x240".parse::<Scene>()?.build(1)?;
//! let mut sand = GpuSand::new(&device, &queue, &field, 1)?;
//! let mut renderer = SandRenderer::new(&device, format, Background::Glass);
//! let viewport = Viewport::fit(sand.size(), [640, 480]);
//!
//! for _frame in 0..10 {
//!     let at = viewport.field_pixel(pointer);
//!     sand.edit(Edit::brush(Stroke { from: at, to: at, radius: 3 }, Pixel::Mud));
//!     sand.step(6);
//!     sand.flush()?;
//!     renderer.render(&sand, &target, viewport);
//!     if sand.is_settled() {
//!         break;
//!     }
//! }
//! # sand.finish()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `examples/pour.rs` is a whole program of this kind, with a window.
//!
//! # In a game
//!
//! A [`Ticket`] brings pixels back without a wait, for a character to stand on. A [`Snapshot`] is a moment
//! to go back to or to save, and a [`Recording`] keeps what was done after it. A [`Mirror`] lets a renderer
//! draw an engine that runs on the CPU. `examples/digger.rs` is a small game.
//!
//! ```
//! use sand_bingo::{Area, Command, CpuSand, Edit, Engine, Field, Pixel, Recording, Snapshot};
//!
//! let mut sand = CpuSand::new(&Field::new(200, 100)?, 1);
//! sand.edit(Edit::fill(Area::new(80, 50, 40, 40), Pixel::Mud));
//! sand.step(20);
//! let save = sand.snapshot().request_bytes().wait()?;
//!
//! let mut recording = Recording::default();
//! recording.run(&mut sand, Command::Edit(Edit::erase(Area::new(90, 40, 5, 5)).into()));
//! recording.run(&mut sand, Command::Step(500));
//!
//! // From the GPU this takes a few frames, so a game keeps the ticket and tries again.
//! if let Some(region) = sand.request_region(Area::new(96, 0, 8, 8)).try_take() {
//!     assert_eq!(region?.get(100, 0), Some(Pixel::Mud));
//! }
//!
//! let mut resumed = CpuSand::new(&Field::new(1, 1)?, 0);
//! resumed.restore(&Snapshot::from_bytes(&save)?)?;
//! recording.replay(&mut resumed);
//! assert_eq!(resumed.read_field()?, sand.read_field()?);
//! # Ok::<(), sand_bingo::Error>(())
//! ```
//!
//! # Water, fire and more
//!
//! [`Material`] lists the sandbox's materials. They have a [`Rule`] of their own, [`Materials`], behind the same
//! interface: [`MaterialField`], [`MaterialEdit`], [`GpuMaterials`], [`CpuMaterials`] and [`MaterialRenderer`].
//! A [`MaterialSet`] tells their properties, and adds those of a [`Pack`].
//!
//! # Errors and limits
//!
//! A field is 1 to 16384 pixels a side, or 8192 with materials. [`Error::kind`] tells bad input, a size
//! past a limit and a failed device apart. Errors that wgpu itself raises, such as running out of GPU
//! memory, go to your device's handler.

#![warn(missing_docs, missing_debug_implementations)]
// The engine has internals that only the game uses, and the game has some that only the command line uses.
#![cfg_attr(any(not(feature = "game"), target_family = "wasm"), allow(dead_code, unused_imports))]

#[cfg(feature = "game")]
mod app;
mod base;
#[cfg(feature = "game")]
mod bench;
#[cfg(all(not(target_family = "wasm"), feature = "game"))]
mod cli;
#[cfg(feature = "game")]
mod games;
mod gpu;
#[cfg(all(target_family = "wasm", feature = "game"))]
mod page;
mod platform;
#[cfg(feature = "game")]
mod render;
mod sand;
#[cfg(feature = "game")]
mod shell;
#[cfg(feature = "game")]
mod sky;
#[cfg(feature = "game")]
mod ui;
#[cfg(feature = "game")]
mod world;

pub use base::error::{Error, ErrorKind};
#[cfg(all(not(target_family = "wasm"), feature = "game"))]
pub use cli::run_program;
pub use sand::materials::{
    Cell, CpuMaterials, CustomMaterial, Facing, GpuMaterials, Material, MaterialCounts, MaterialEdit,
    MaterialEngine, MaterialField, MaterialProperties, MaterialRenderer, MaterialReport, MaterialScene,
    MaterialSet, MaterialView, Materials, Pack, Phase, Recipe, StateChange,
};
pub use sand::{
    Area, Background, Command, Counts, CpuEngine, CpuSand, Edit, Engine, Field, FieldEdit, GpuEngine,
    GpuSand, Mirror, Pixel, Pour, Recording, Region, Renderer, Report, Rule, Sand, SandRenderer, Scene,
    Shape, Snapshot, Stroke, Ticket, Viewport,
};
pub use wgpu;
