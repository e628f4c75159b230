use serde_json::json;

use super::*;

#[test]
fn sim_settles_a_picture_on_both_engines() {
    let folder = tempfile::tempdir().unwrap();
    for engine in ["gpu", "reference"] {
        let out = folder.path().join(format!("{engine} résultat.PNG"));
        let (result, notices) = succeed(program(&[
            "sim",
            "sand/tower.png",
            "--seed",
            "1",
            "--engine",
            engine,
            "--out",
            out.to_str().unwrap(),
        ]));
        let (_, expected) = read_png(&case("sand/tower-settled.png"));
        assert!(read_png(&out) == (300, expected.clone()));
        let grains = |colour: [u8; 3]| json!(expected.iter().filter(|&&pixel| pixel == colour).count());
        assert_eq!(
            ["width", "height", "steps", "settled", "engine", "oasis", "mud"].map(|key| result[key].clone()),
            [
                json!(300),
                json!(300),
                json!(549),
                json!(true),
                json!(engine),
                grains([0x85, 0xBE, 0xC9]),
                grains([0x3C, 0x25, 0x16])
            ]
        );
        assert_eq!(result["adapter"].is_string(), engine == "gpu");
        assert!(result["seconds"].as_f64().unwrap() > 0.0);
        assert_eq!(notices, "");
    }
}

#[test]
fn sim_runs_the_steps_asked_for_and_stops_working_once_settled() {
    for (steps, settled) in [(0, false), (7, false), (u32::MAX, true)] {
        let (result, _) =
            succeed(program(&["sim", "rain:70x50", "--steps", &steps.to_string(), "--engine", "gpu"]));
        assert_eq!(
            [&result["steps"], &result["settled"], &result["engine"]],
            [&json!(steps), &json!(settled), &json!("gpu")]
        );
    }
}

#[test]
fn with_no_adapter_auto_says_so_and_names_the_cpu_engine() {
    let (result, notices) = succeed(without_adapters(program(&["sim", "sand/shove.png", "--seed", "2"])));
    assert_eq!([&result["engine"], &result["steps"]], [&json!("cpu"), &json!(45)]);
    assert!(notices.lines().count() == 1 && notices.contains("the CPU engine"), "{notices}");
}

#[cfg(target_os = "linux")]
#[test]
fn auto_takes_the_engine_that_was_timed_as_faster_unless_an_adapter_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let run = |more: &[&str]| {
        let mut command = program(&[&["sim", "rain:40x40"], more].concat());
        command.env("XDG_CACHE_HOME", folder.path()).env_remove("WGPU_ADAPTER_NAME");
        succeed(command).0
    };
    let adapter = run(&["--engine", "gpu"])["adapter"].clone();
    let path = folder.path().join("sand-bingo/tuning.json");
    let mut cache: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    for (is_faster, engine) in [(true, "gpu"), (false, "cpu")] {
        for timing in cache["adapters"].as_object_mut().unwrap().values_mut() {
            timing["faster_than_cpu"] = is_faster.into();
        }
        std::fs::write(&path, cache.to_string()).unwrap();
        let result = run(&[]);
        assert_eq!((&result["engine"], result["adapter"].is_string()), (&json!(engine), is_faster));
    }
    assert_eq!(run(&["--adapter", adapter.as_str().unwrap()])["engine"], "gpu");
}

#[test]
fn other_colours_get_a_notice_with_their_number() {
    let folder = tempfile::tempdir().unwrap();
    let black = folder.path().join("black.png");
    write_grey_png(&black, 6, 7, 0);
    let (result, notices) = succeed(program(&["sim", black.to_str().unwrap()]));
    assert_eq!([&result["mud"], &result["steps"]], [42, 0]);
    assert!(notices.contains("42 pixels"), "{notices}");
}

#[test]
fn score_gives_points_cells_and_lines() {
    let (result, _) = succeed(program(&["score", "score/five-at-half.png", "--engine", "gpu"]));
    assert_eq!([&result["oasis"], &result["mud"]], [100, 0]);
    assert_eq!([&result["cells"][14], &result["engine"]], ["..........OOOOO", "gpu"]);
    let cells = [[10, 14], [11, 14], [12, 14], [13, 14], [14, 14]];
    assert_eq!(result["lines"], json!([{ "owner": "oasis", "points": 100, "cells": cells }]));
}

#[test]
fn a_match_is_the_same_game_on_both_engines() {
    let play = |engine, more: &[&str]| {
        succeed(program(
            &[&["match", "--player", "random", "--bot", "Hard", "--engine", engine], more].concat(),
        ))
        .0
    };
    let [gpu, reference] = ["gpu", "reference"].map(|engine| play(engine, &["--seed", "3"]));
    for key in ["wins", "losses", "draws", "score", "digest"] {
        assert!(!gpu[key].is_null() && gpu[key] == reference[key], "{key}");
    }
    assert!(gpu["score"].as_i64().unwrap() <= -400);

    let two = play("reference", &["--games", "2", "--seed", "4294967295"]);
    assert_eq!([&two["wins"], &two["losses"], &two["draws"]], [0, 2, 0]);
    assert!(two.get("digest").is_none());
}

#[test]
fn adapters_lists_the_one_that_is_chosen_and_its_name_selects_it() {
    let (result, _) = succeed(program(&["adapters"]));
    let chosen: Vec<_> =
        result["adapters"].as_array().unwrap().iter().filter(|adapter| adapter["chosen"] == true).collect();
    assert!(chosen.len() == 1 && chosen[0]["usable"] == true);
    let name = chosen[0]["name"].as_str().unwrap();
    assert_eq!(succeed(program(&["sim", "rain:8x8", "--adapter", &name.to_uppercase()])).0["adapter"], name);
}

#[test]
fn demo_draws_a_board_with_both_sands() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("demo.png");
    let (result, _) = succeed(program(&["demo", "--out", out.to_str().unwrap()]));
    assert_eq!(result["picture"], out.to_str().unwrap());
    let (width, pixels) = read_png(&out);
    let board: Vec<_> =
        pixels.chunks(width).skip(300).take(360).flat_map(|row| &row[350..930]).copied().collect();
    for is_sand in [is_oasis, is_mud] {
        assert!(board.iter().filter(|&&pixel| is_sand(pixel)).count() > 4000);
    }
}

#[test]
fn the_tiles_schedule_agrees_on_both_engines_and_is_not_the_rule() {
    let steps = |engine| {
        succeed(program(&["sim", "tower:90x90", "--schedule", "tiles", "--engine", engine])).0["steps"]
            .clone()
    };
    assert_eq!(steps("gpu"), steps("reference"));
    assert_ne!(steps("gpu"), succeed(program(&["sim", "tower:90x90"])).0["steps"]);
}

/// Each frame's pixels.
fn sim_to_gif(arguments: &[&str]) -> Vec<Vec<[u8; 3]>> {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("run.gif");
    succeed(program(&[&["sim", "--out", out.to_str().unwrap()], arguments].concat()));
    let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(out).unwrap()));
    let pixels =
        |frame: image::Frame| frame.buffer().pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    image::AnimationDecoder::into_frames(decoder.unwrap()).map(Result::unwrap).map(pixels).collect()
}

#[test]
fn a_gif_runs_from_the_scene_to_its_exact_end() {
    let frames = sim_to_gif(&["sand/tower.png", "--seed", "1", "--steps", "5000"]);
    assert_eq!(frames.len(), 1 + 549 / 3);
    for (frame, name) in [(0, "tower"), (20, "tower-60"), (183, "tower-settled")] {
        assert!(frames[frame] == read_png(&case(&format!("sand/{name}.png"))).1, "{name}");
    }
}

#[test]
fn a_gif_of_a_large_field_is_averaged_down() {
    let frames = sim_to_gif(&["trickle:2048x8", "--steps", "0"]);
    assert_eq!((frames.len(), frames[0].len()), (1, 1024 * 4));
    assert_eq!(
        [frames[0][0], frames[0][3 * 1024], frames[0][511]],
        [[255; 3], [0x3C, 0x25, 0x16], [0x85, 0xBE, 0xC9]]
    );
    assert!((0x86..255).contains(&frames[0][512][0]), "half Oasis and half empty");
}

#[test]
fn a_recorded_match_replays_to_the_same_board_on_both_engines_and_as_a_gif() {
    let folder = tempfile::tempdir().unwrap();
    let [file, gif] =
        ["game.replay", "game.gif"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let (played, _) =
        succeed(program(&["match", "--player", "glance", "--stage", "First Light", "--record", &file]));
    assert!(std::fs::metadata(&file).unwrap().len() < 4000);
    for how in [&["--headless", "--engine", "reference"], &["--out", &gif, "--engine=gpu"]] {
        let (again, _) = succeed(program(&[&["replay", &file], &how[..]].concat()));
        assert_eq!([&again["score"], &again["digest"]], [&played["score"], &played["digest"]]);
    }
    let frames = gif::DecodeOptions::new().read_info(std::fs::File::open(gif).unwrap()).unwrap().into_iter();
    assert!(frames.map(Result::unwrap).count() > 20);
}

#[test]
fn sky_gives_the_figures_of_a_case_and_draws_them() {
    let cases: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(case("sky.json")).unwrap()).unwrap();
    let (expected, folder) = (cases.last().unwrap(), tempfile::tempdir().unwrap());
    let out = folder.path().join("sky.png");
    let (result, _) = succeed(program(&[
        "sky",
        "--seconds",
        &expected["seconds"].to_string(),
        "--out",
        out.to_str().unwrap(),
    ]));
    for key in ["night", "weekday", "raids", "from", "to"] {
        assert!(!result[key].is_null() && result[key] == expected[key], "{key}");
    }
    for key in ["angle", "blend"] {
        assert!((result[key].as_f64().unwrap() - expected[key].as_f64().unwrap()).abs() < 1e-3, "{key}");
    }
    let (width, pixels) = read_png(&out);
    assert_ne!(pixels[width / 2], pixels[pixels.len() - width / 2]);
}

#[test]
fn completions_know_the_commands() {
    let script = String::from_utf8(program(&["completions", "fish"]).output().unwrap().stdout).unwrap();
    assert!(["replay", "serve", "schedule"].iter().all(|word| script.contains(word)));
}
