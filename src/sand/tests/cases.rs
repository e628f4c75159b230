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
