//! Sisyphus in the real window.

use super::window::shows_menu;
use super::xvfb::Desktop;

/// The brass of the way so far, in the picture of the slope under the height.
fn way_so_far(desktop: &Desktop) -> usize {
    desktop.count(14..172, 80..135, |pixel| pixel == [240, 190, 104])
}

/// The screen goes on below the window.
fn pointer_can_leave(desktop: &mut Desktop) -> bool {
    desktop.xdotool("mousemove 640 900 getmouselocation").contains("y:900")
}

#[test]
fn pushing_gains_height_the_mouse_turns_the_view_and_the_cursor_is_captured_until_a_pause() {
    let mut desktop = Desktop::new();
    desktop.open(desktop.program(&["play", "sisyphus", "--seed", "1"]));
    desktop.wait_until("the first ward is shown", |desktop| way_so_far(desktop) > 0);
    let at_the_foot = way_so_far(&desktop);
    desktop.xdotool("keydown w");
    desktop.wait_until("the boulder rises", |desktop| way_so_far(desktop) > at_the_foot + 8);
    desktop.xdotool("keyup w");
    // Half a turn, which puts the hammers' red paint behind him. Counted twice, it would be a whole one.
    let paint = |desktop: &Desktop| {
        desktop.count(440..840, 100..500, |[red, green, blue]| red > 190 && green.max(blue) < 62)
    };
    assert!(paint(&desktop) > 300);
    desktop.xdotool("mousemove_relative 1428 0");
    desktop.wait_until("he has turned round", |desktop| paint(desktop) < 30);
    assert!(!pointer_can_leave(&mut desktop));

    desktop.xdotool("key Escape");
    desktop.wait_until("the pause menu", |desktop| shows_menu(desktop, 440..840));
    desktop.wait_until("the cursor is free", pointer_can_leave);
}
