//! Codes on the command line.

use super::*;

fn code_of(file: &str) -> String {
    succeed(program(&["share", file])).0["code"].as_str().unwrap().to_owned()
}

#[test]
fn a_code_or_a_link_gives_what_its_file_gives() {
    for (file, arguments, key) in [
        ("formats/replay-v1.replay", &["replay", "--headless", "--engine", "cpu"][..], "digest"),
        ("formats/field-materials-v2.png", &["sim", "--steps", "20", "--engine", "cpu"], "materials"),
        // Its board is a picture beside it.
        ("formats/stage-v1.toml", &["match", "--player", "random", "--engine", "cpu", "--stage"], "digest"),
    ] {
        let result = |last: &str| succeed(program(&[arguments, &[last]].concat())).0[key].clone();
        let (expected, code) = (result(file), code_of(file));
        assert!(!expected.is_null(), "{file}");
        assert_eq!(result(&format!("https://example.org/game/#{code}")), expected, "{file}");
    }
}

#[test]
fn a_cut_code_and_a_file_that_cannot_be_shared_get_one_message() {
    let code = code_of("formats/stage-v2.toml");
    fail(program(&["match", "--player", "random", &format!("--stage={}", &code[..50])]), &["cut short"]);
    fail(program(&["share", "formats/settings-v1.toml"]), &["settings-v1.toml, line"]);
    fail(program(&["share", "formats/drawing-v1.scene"]), &[".toml, .replay or .png"]);
    fail(program(&["share", "nothing.png"]), &["nothing.png"]);
}
