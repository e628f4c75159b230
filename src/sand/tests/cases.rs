use super::*;

#[test]
fn every_sand_case_holds_on_every_engine() {
    on_every_engine(|sand| {
        for case in read_cases("sand.json") {
            sand.load(&case_field(&case["scene"]), &[], case["seed"].as_u64().unwrap() as u32).unwrap();
            if let Some(steps) = case["steps"].as_u64() {
                sand.step(steps as u32);
            } else {
                assert!(settle(sand).is_settled());
                assert_eq!(sand.wait().unwrap().busy_until, case["steps_that_move"], "{case}");
            }
            assert_eq!(sand.read_field().unwrap(), case_field(&case["expected"]), "{case}");
        }
    });
}

#[test]
fn a_field_is_settled_only_if_no_grain_has_room_below_it_or_to_either_side() {
    for gap in 0..5 {
        let mut field =
            field_with(5, 2, &[(Area::new(0, 0, 5, 1), Pixel::Wall), (Area::new(2, 1, 1, 1), Pixel::Mud)]);
        field.set(gap, 0, Pixel::Empty);
        assert_eq!(field.is_settled(), [0, 4].contains(&gap), "gap at {gap}");
    }
}
