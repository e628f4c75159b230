//! `doctor`

use serde_json::Value;

use super::shaders::{with_shaders, wrong_kernels};
use super::*;

/// The exit code, and the result as JSON.
fn examine(mut command: Command) -> (Option<i32>, Value) {
    let output = command.arg("--json").output().unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

fn chosen_adapter() -> String {
    let (list, _) = succeed(program(&["adapters"]));
    let chosen =
        list["adapters"].as_array().unwrap().iter().find(|adapter| adapter["chosen"] == true).unwrap();
    format!("{} on {}", chosen["name"].as_str().unwrap(), chosen["backend"].as_str().unwrap())
}

#[test]
fn every_kernel_is_exact_and_is_timed() {
    let (code, diagnosis) = examine(program(&["doctor", "--adapter", &chosen_adapter()]));
    assert_eq!((code, &diagnosis["exact"]), (Some(0), &Value::Bool(true)), "{}", diagnosis["page"]);
    let (page, is_software) =
        (diagnosis["page"].as_str().unwrap(), diagnosis["adapters"][0]["software"] == true);
    for caveat in ["cannot show a missing barrier", "no hardware GPU was checked"] {
        assert_eq!(page.contains(caveat), is_software, "{page}");
    }
    let kernels = diagnosis["adapters"][0]["kernels"].as_array().unwrap();
    assert!(
        ["serial", "wide", "tiles", "materials-wide"]
            .iter()
            .all(|name| kernels.iter().any(|kernel| kernel["kernel"] == *name))
    );
    for kernel in kernels.iter().chain(diagnosis["cpu"].as_array().unwrap()) {
        assert!(
            kernel["scenes"].as_u64() >= Some(2) && kernel["speed"]["ratio"].as_f64() > Some(0.0),
            "{kernel}"
        );
    }
}

#[test]
fn a_wrong_kernel_is_named_with_its_first_step_and_pixel_and_drawn() {
    let folder = wrong_kernels();
    let picture = folder.path().join("difference.png");
    let arguments =
        ["doctor", "--adapter", &chosen_adapter(), "--kernel", "wide", "--out", picture.to_str().unwrap()];
    let (code, diagnosis) = examine(with_shaders(&folder, &arguments));
    assert_eq!(
        (code, diagnosis["exact"].as_bool(), diagnosis["cpu"][0]["exact"].as_bool()),
        (Some(1), Some(false), Some(true))
    );
    let difference = &diagnosis["adapters"][0]["kernels"][0]["difference"];
    let (pixel, page) = (&difference["pixel"], diagnosis["page"].as_str().unwrap());
    assert!(difference["step"] == 1 && pixel["expected"] != pixel["found"]);
    assert!(page.contains(&format!("x = {}, y = {}", pixel["x"], pixel["y"])), "{page}");
    assert!(!page.contains(folder.path().to_str().unwrap()));
    assert!(read_png(&picture).1.contains(&[255, 0, 160]));
}

#[test]
fn with_no_adapter_it_checks_the_cpu_and_says_what_is_missing() {
    let (code, diagnosis) = examine(without_adapters(program(&["doctor"])));
    assert_eq!(
        (code, diagnosis["exact"].as_bool(), diagnosis["cpu"][0]["exact"].as_bool()),
        (Some(1), Some(false), Some(true))
    );
    assert!(diagnosis["page"].as_str().unwrap().contains("no graphics adapter was found"));
    fail(program(&["doctor", "--adapter", "abacus"]), &["no adapter is called 'abacus'"]);
}
