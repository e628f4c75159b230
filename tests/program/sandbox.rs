//! Materials and photos on the command line, and the sandbox in the real window.

use super::*;

#[test]
fn every_engine_runs_materials_alike_and_a_saved_field_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let run = |out: &str| program(&["sim", "volcano:168x108", "--steps", "60", "--out", &path(out)]);
    let (on_gpu, _) = succeed(run("gpu.png"));
    let (alone, notice) = succeed(without_adapters(run("alone.png")));
    assert_eq!([&on_gpu["engine"], &alone["engine"], &alone["kernel"]], ["gpu", "reference", "scalar"]);
    assert!(notice.contains("scalar rule") && on_gpu["materials"]["lava"].as_u64() > Some(100));
    let bytes = |name: &str| std::fs::read(path(name)).unwrap();
    assert!(bytes("gpu.png") == bytes("alone.png"));

    let again =
        ["sim", &path("gpu.png"), "--steps", "0", "--engine", "reference", "--out", &path("again.png")];
    let (reopened, notice) = succeed(program(&again));
    assert_eq!((&reopened["materials"], &*notice), (&on_gpu["materials"], ""));
    assert!(bytes("again.png") == bytes("gpu.png"));
    succeed(without_adapters(run("run.gif")));
    assert!(bytes("run.gif").starts_with(b"GIF89a"));
    fail(program(&["sim", "lake:40x40", "--schedule", "tiles"]), &["tiles", "sand and wall"]);
    fail(program(&["sim", &path("run.gif"), "--read-as", "photo"]), &["run.gif", "not a PNG or a JPEG"]);
}

#[test]
fn read_as_chooses_what_a_picture_becomes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("black.png");
    write_grey_png(&path, 5, 4, 0);
    for (way, material) in [("classic", "mud"), ("Materials", "drain"), ("photo", "sand")] {
        let (result, _) =
            succeed(program(&["sim", path.to_str().unwrap(), "--read-as", way, "--engine", "cpu"]));
        assert_eq!((&result["materials"][material], &result["settled"]), (&20.into(), &true.into()), "{way}");
    }
}

#[test]
fn sim_names_the_kernel_that_ran() {
    let (chosen, _) = succeed(program(&["sim", "rain:40x40", "--engine", "cpu"]));
    let (alone, _) = succeed(without_adapters(program(&["sim", "rain:40x40"])));
    assert_eq!([&chosen["engine"], &chosen["kernel"]], ["cpu", "cpu"]);
    assert_eq!([&alone["engine"], &alone["kernel"]], ["reference", "cpu"]);
    assert_eq!((&chosen["steps"], &chosen["materials"]["mud"]), (&alone["steps"], &alone["mud"]));
}
