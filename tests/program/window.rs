use super::xvfb::Desktop;
use super::*;

fn is_lit_button(pixel: [u8; 3]) -> bool {
    pixel == [240, 190, 104]
}

#[test]
fn the_player_pours_with_the_mouse_and_the_bot_answers_there() {
    let mut desktop = Desktop::new();
    desktop.open(desktop.program(&["play", "bingo", "--seed", "1"]));
    // At 1280 x 720 the board spans x = 340 to 940 and y = 70 to 670.
    let (left, right, floor) = (345..640, 645..935, 560..665);
    desktop.wait_until("the gauge is full", |desktop| desktop.count(76..136, 170..320, is_oasis) > 6000);
    assert_eq!(desktop.count(345..935, floor.clone(), |pixel| is_oasis(pixel) || is_mud(pixel)), 0);

    desktop.xdotool("mousemove 480 200 mousedown 1");
    desktop
        .wait_until("a pile of Oasis", |desktop| desktop.count(left.clone(), floor.clone(), is_oasis) > 1500);
    desktop
        .wait_until("Mud lands on it", |desktop| desktop.count(left.clone(), floor.clone(), is_mud) > 1200);
    desktop.xdotool("mouseup 1");
    assert_eq!(desktop.count(right, floor, |pixel| is_oasis(pixel) || is_mud(pixel)), 0);

    // In a tall window the board is at x = 40 to 640, with the same sand in it.
    desktop.xdotool(&format!("windowsize {} 680 1040", desktop.window));
    desktop.wait_until("the board moves", |desktop| desktop.count(140..220, 630..665, is_oasis) > 600);
}

#[test]
fn the_keyboard_alone_goes_from_the_title_through_a_pour_to_quitting() {
    let mut desktop = Desktop::new();
    desktop.open(desktop.program(&[]));
    let shows_title = |desktop: &mut Desktop| desktop.count(190..470, 372..442, is_lit_button) > 8000;
    desktop.wait_until("the title", shows_title);
    desktop.xdotool("key Return");
    desktop.wait_until("the choice of bot", |desktop| {
        desktop.count(560..720, 290..340, is_mud) > 2500 && !shows_title(desktop)
    });
    desktop.xdotool("key Right Return");
    desktop.wait_until("the gauge is full", |desktop| desktop.count(76..136, 170..320, is_oasis) > 6000);
    desktop.xdotool("keydown space");
    desktop.wait_until("a pile", |desktop| desktop.count(540..740, 600..665, is_oasis) > 800);
    desktop.xdotool("keyup space key Escape");
    desktop.wait_until("the pause menu", |desktop| desktop.count(500..780, 320..370, is_lit_button) > 8000);
    desktop.xdotool("key Up Return");
    desktop.wait_until("the title again", shows_title);
    desktop.xdotool("key Up Return");
    desktop
        .wait_until("a clean exit", |desktop| desktop.exit_status().is_some_and(|status| status.success()));
}

#[test]
fn a_display_without_the_right_adapter_gets_one_message() {
    let desktop = Desktop::new();
    fail(
        without_adapters(desktop.program(&["play", "bingo"])),
        &["no graphics adapter", "mesa-vulkan-drivers"],
    );
    fail(desktop.program(&["--adapter", "abacus"]), &["no adapter is called 'abacus'"]);
}

#[test]
fn the_sandbox_takes_a_brush_stroke_and_f3_shows_the_awake_tiles() {
    let is_dirty_tile = |[red, green, blue]: [u8; 3]| red > 65 && green < 45 && blue < red;
    let mut desktop = Desktop::new();
    desktop.open(desktop.program(&["play", "sandbox", "--scene", "empty:300x200"]));
    desktop.wait_until("the tools", |desktop| desktop.count(20..70, 80..140, is_oasis) > 500);
    desktop.xdotool("key 2 mousemove 700 200 mousedown 1");
    desktop.wait_until("a pile of Mud", |desktop| desktop.count(600..800, 600..665, is_mud) > 3000);
    assert!(desktop.count(600..800, 250..400, is_dirty_tile) < 1000);
    desktop.xdotool("key F3");
    desktop
        .wait_until("the stream's tiles", |desktop| desktop.count(600..800, 250..400, is_dirty_tile) > 8000);
    assert_eq!(desktop.count(300..400, 50..150, is_dirty_tile), 0);
}
