//! `shaders`, and `--shader-dir` on the command line.

use super::*;

/// A folder from `shaders --copy`, with the first `old` in `file` replaced by `new`.
pub fn edited_copy(file: &str, old: &str, new: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    succeed(program(&["shaders", "--copy", folder.path().to_str().unwrap()]));
    let text = std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(text.contains(old), "{file} no longer holds {old}");
    std::fs::write(folder.path().join(file), text.replacen(old, new, 1)).unwrap();
    folder
}

/// Shaders in which every random choice of the sand is drawn for the wrong column.
pub fn wrong_kernels() -> tempfile::TempDir {
    edited_copy("sand/row.wgsl", "coins(key, 2u * span)", "coins(key, 2u * span + 7u)")
}

pub fn with_shaders(folder: &tempfile::TempDir, arguments: &[&str]) -> Command {
    let mut command = program(arguments);
    command.arg("--shader-dir").arg(folder.path());
    command
}

#[test]
fn every_shader_is_written_in_four_languages_with_no_adapter() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("new/folder");
    let arguments = ["shaders", "--out", out.to_str().unwrap(), "--set", "LANES=64"];
    let (result, _) = succeed(without_adapters(program(&arguments)));
    assert_eq!(out.read_dir().unwrap().count(), 4 * result["shaders"].as_array().unwrap().len());
    let read =
        |extension| std::fs::read(out.join("sand_step_wide_buffer").with_extension(extension)).unwrap();
    assert_eq!(read("spv")[..4], 0x0723_0203_u32.to_le_bytes());
    for (extension, part) in
        [("wgsl", "fn load_span("), ("hlsl", "numthreads(64, 1, 1)"), ("metal", "kernel void")]
    {
        assert!(String::from_utf8(read(extension)).unwrap().contains(part), "{extension}");
    }
    assert!(
        !std::fs::read_to_string(out.join("sand_step_serial_buffer.wgsl")).unwrap().contains("@coherent")
    );
    fail(program(&["shaders", "--out", out.to_str().unwrap(), "--set", "LANE=64"]), &["'LANE'"]);
    fail(program(&["shaders", "--out", "sand.json"]), &["sand.json"]);
}

#[test]
fn an_edited_shader_changes_the_sand_with_no_rebuild() {
    let (folder, outputs) = (wrong_kernels(), tempfile::tempdir().unwrap());
    let simulate = |mut command: Command| {
        let out = outputs.path().join("field.png");
        command.args(["churn:70x40", "--steps", "5", "--engine", "gpu", "--out"]).arg(&out);
        (succeed(command).1, read_png(&out))
    };
    let (notices, edited) = simulate(with_shaders(&folder, &["sim"]));
    assert!(notices.contains("edited shaders: sand/row.wgsl") && edited != simulate(program(&["sim"])).1);
    fail(program(&["shaders", "--copy", folder.path().to_str().unwrap()]), &["row.wgsl", "has been edited"]);
}

#[test]
fn a_mistake_is_reported_at_its_file_and_line() {
    let folder = edited_copy("sand/row.wgsl", "\n", "\nconst A = no_such_name;\n");
    let output = with_shaders(&folder, &["sim", "rain:9x9"]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("row.wgsl:2:11: ") && message.contains("`no_such_name`"), "{message}");
    fail(program(&["shaders", "--shader-dir", "nowhere"]), &["nowhere", "no such folder"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_reloads_a_saved_shader_and_keeps_the_old_one_after_a_mistake() {
    use super::xvfb::Desktop;
    let folder = edited_copy(
        "shared/palette.wgsl",
        "const OASIS = ",
        "const OASIS = vec3(0.0, 1.0, 0.0); const UNUSED = ",
    );
    let palette = folder.path().join("shared/palette.wgsl");
    let green = std::fs::read_to_string(&palette).unwrap();
    let mut desktop = Desktop::new();
    let mut command = desktop.program(&["play", "sandbox", "--scene", "tower:90x60", "--shader-dir"]);
    command.arg(folder.path()).stderr(std::fs::File::create(desktop.path("log")).unwrap());
    desktop.open(command);
    let sand_is = |test: fn([u8; 3]) -> bool| {
        move |desktop: &mut Desktop| desktop.count(300..1200, 200..700, test) > 5000
    };
    let log_has = |text: &'static str| {
        move |desktop: &mut Desktop| std::fs::read_to_string(desktop.path("log")).unwrap().contains(text)
    };
    let is_green = sand_is(|[red, green, blue]| green > 150 && red < 60 && blue < 60);
    desktop.wait_until("green sand", is_green);

    std::fs::write(&palette, format!("nonsense\n{green}")).unwrap();
    desktop.wait_until("naga's error", log_has("palette.wgsl:1:1: "));
    assert!(is_green(&mut desktop));

    std::fs::write(&palette, green.replace("0.0, 1.0, 0.0", "1.0, 0.0, 1.0")).unwrap();
    let is_magenta = sand_is(|[red, green, blue]| green < 60 && red > 150 && blue > 150);
    desktop.wait_until("magenta sand", is_magenta);

    // naga accepts a new binding, and only wgpu can tell that nothing is bound to it.
    let ui = folder.path().join("render/ui.wgsl");
    let text =
        std::fs::read_to_string(&ui).unwrap().replacen("    return ", "    _ = extra;\n    return ", 1);
    std::fs::write(&ui, text + "@group(0) @binding(9) var<uniform> extra: vec4<f32>;").unwrap();
    desktop.wait_until("wgpu's error", log_has("do not fit the program"));
    desktop.wait_until("the old shaders", is_magenta);
}
