//! The page of achievements.

use egui::vec2;

use super::LobbyAction;
use super::map::{Map, Node};
use crate::app::achievements::{Achievement, Group, Standing};
use crate::app::user_data::Progress;
use crate::games::bingo::achievements::standings;
use crate::ui::i18n::tr;

const PER_ROW: usize = 7;
/// The room for a group's name, in rows.
const SIGN_HEIGHT: f32 = 0.45;

pub(super) fn achievements(progress: &Progress) -> Map<LobbyAction> {
    let standings = standings(progress);
    let height_of = |members: &[Achievement]| SIGN_HEIGHT + members.len().div_ceil(PER_ROW) as f32;
    let height = 0.1 + Achievement::GROUPS.iter().map(|(_, members)| height_of(members)).sum::<f32>();
    let mut nodes = Vec::new();
    let mut signs = Vec::new();
    let mut top = 0.1;
    for &(group, members) in Achievement::GROUPS {
        signs.push((vec2(0.03, (top + SIGN_HEIGHT / 2.0) / height), group_name(group)));
        for (index, &achievement) in members.iter().enumerate() {
            let across = (0.5 + (index % PER_ROW) as f32) / PER_ROW as f32;
            let down = top + SIGN_HEIGHT + 0.45 + (index / PER_ROW) as f32;
            let standing = standings.iter().find(|standing| standing.achievement == achievement);
            nodes.push(Node {
                at: Some(vec2(across, down / height)),
                ..medal(achievement, standing, progress)
            });
        }
        top += height_of(members);
    }
    let count = format!("{} / {}", nodes.iter().filter(|node| node.is_open).count(), nodes.len());
    nodes.push(Node::button(tr!("back"), String::new(), LobbyAction::Back));
    Map { heading: tr!("achievements"), count, nodes, signs, selected: 0 }
}

fn group_name(group: Group) -> String {
    match group {
        Group::Duels => tr!("achievements-duels"),
        Group::Pouring => tr!("pouring-puzzles"),
        Group::Building => tr!("achievements-building"),
        Group::Sandbox => tr!("sandbox"),
    }
}

fn medal(achievement: Achievement, standing: Option<&Standing>, progress: &Progress) -> Node<LobbyAction> {
    let is_earned = achievement.is_earned(progress);
    let (share, state) = match standing {
        _ if is_earned => (1.0, tr!("achievement-done")),
        Some(&Standing { have, need, .. }) if need > 1 => {
            (have as f32 / need as f32, format!("{have} / {need}"))
        }
        _ => (0.0, tr!("achievement-not-yet")),
    };
    let about = format!("{}\n{state}", achievement.about());
    Node {
        share: Some(share),
        is_open: is_earned,
        ..Node::button(achievement.title(), about, LobbyAction::Stay)
    }
}
