//! `materials`, and `--pack` on the commands that need no window.

use super::*;

const PACK: &str = "slime.toml";

/// A layer of one colour on a layer of another.
fn write_layers(path: &Path, [upper, lower]: [[u8; 3]; 2]) {
    let mut encoder = png::Encoder::new(std::fs::File::create(path).unwrap(), 10, 6);
    encoder.set_color(png::ColorType::Rgb);
    let pixels = [upper.repeat(40), lower.repeat(20)].concat();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
}

#[test]
fn the_list_has_the_built_in_materials_and_those_of_a_pack() {
    let (list, _) = succeed(program(&["materials", "--pack", PACK]));
    let materials = list["materials"].as_array().unwrap();
    let colour = |name: &str| &materials.iter().find(|material| material["name"] == name).unwrap()["colour"];
    assert_eq!([colour("water"), colour("slime")], ["#3C82E6", "#12AB34"]);
    assert!(materials.len() > 80 && list["steps_per_second"] == 120 && list["rule_version"].is_u64());
}

#[test]
fn a_field_that_was_run_with_a_pack_goes_on_without_it_and_beside_its_namesake() {
    let folder = tempfile::tempdir().unwrap();
    let [picture, saved, namesake] =
        ["layers.png", "saved.png", "slime.toml"].map(|name| folder.path().join(name).display().to_string());
    write_layers(Path::new(&picture), [[0x12, 0xAB, 0x34], [0xF0, 0xDC, 0xDC]]);
    std::fs::write(&namesake, "[materials.slime]\nlike = 'fire'\ncolour = '#12AB34'").unwrap();
    let sim = |arguments: &[&str]| {
        let (result, notices) = succeed(program(&[&["sim", "--engine", "cpu"], arguments].concat()));
        (["slime", "stone", "salt"].map(|name| result["materials"][name].as_u64().unwrap()), notices)
    };
    let start = [&picture, "--read-as", "materials", "--pack", PACK];
    assert_eq!(sim(&[&start[..], &["--steps", "0", "--out", &saved]].concat()).0, [40, 0, 20]);
    let (whole @ [slime, stone, salt], _) = sim(&[&start[..], &["--steps", "60"]].concat());
    assert!(stone >= 10 && slime + stone == 40 && salt + stone == 20, "{whole:?}");
    assert_eq!(sim(&[&saved, "--steps", "60"]), (whole, String::new()));
    let (counts, notices) = sim(&[&saved, "--steps", "60", "--pack", &namesake]);
    assert!(counts == whole && notices.contains("slime_2"), "{notices}");
}

#[test]
fn a_wrong_pack_stops_each_command_with_its_file_line_and_key() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wrong.toml").display().to_string();
    std::fs::write(&path, "[materials.slime]\nlike = 'watre'").unwrap();
    for command in [&["materials"][..], &["sim", "mix:20x20"], &["bench", "mix:20x20"], &["play", "sandbox"]]
    {
        fail(program(&[command, &["--pack", &path]].concat()), &[&path, "line 2", "`like`", "water"]);
    }
}
