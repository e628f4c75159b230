//! Where the parts of a game's screen go, in a window of any shape.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::app::screen::Frame;
use crate::app::user_data::Settings;
use crate::games::bingo::table::{BoardRect, FRAME_WIDTH};
use crate::ui;

const CARD: Vec2 = vec2(256.0, 290.0);

pub(crate) struct Layout {
    pub is_wide: bool,
    /// Whether the flat view is used. A tall window always has it, for lack of room for the table.
    pub is_flat: bool,
    pub board: BoardRect,
    pub pause_button: Rect,
    /// For the pause menu.
    pub dialog: Rect,
    /// For a menu that leaves the whole board in view: on its right, or under it in a tall window.
    pub aside: Rect,
    /// Whether a menu stands there, in place of the cards and buttons.
    pub is_aside_taken: bool,
    pub hint: Pos2,
    pub hint_width: f32,
    pub score_bar: Rect,
    /// The room on each side of the board, or under it in a tall window, for the editor and the review.
    pub panels: [Rect; 2],
    /// The gauge of grains, in the table view.
    pub(super) gauge: Rect,
    /// The middle of the line with the round limit, the par or the tally.
    pub(super) standing: Pos2,
    /// The two sides' cards, in the flat view.
    pub(super) cards: [Rect; 2],
    pub(super) buttons: [Rect; 3],
}

impl Layout {
    pub fn of(frame: &Frame<'_>) -> Self {
        Self::new(
            frame.ui.ctx().content_rect(),
            frame.ui.pixels_per_point(),
            frame.app.user_data.settings.flat_view,
        )
    }

    pub fn new(screen: Rect, pixels_per_point: f32, wants_flat: bool) -> Self {
        let is_wide = ui::is_wide(screen);
        let size = screen.size();
        let (side, drop) = match is_wide {
            true => ((size.y - 120.0).min(size.x - 580.0).min(size.x * 600.0 / ui::WIDE.x), 10.0),
            false => ((size.y - 470.0).min(size.x - 80.0), -165.0),
        };
        let board = BoardRect::new(screen.center() + vec2(0.0, drop), side, pixels_per_point);
        let glass = board.rect;
        let middle = screen.center().x;
        let hint = glass.center_bottom() + vec2(0.0, 32.0);
        let beside = |way: f32| middle + way * (glass.width() / 2.0 + 28.0 + CARD.x / 2.0);
        let cards = [-1.0, 1.0].map(|way| match is_wide {
            true => Rect::from_center_size(pos2(beside(way), glass.top() - FRAME_WIDTH + CARD.y / 2.0), CARD),
            false => Rect::from_center_size(pos2(middle + way * 134.0, hint.y + 68.0 + CARD.y / 2.0), CARD),
        });
        let button = |index: f32| match is_wide {
            true => Rect::from_center_size(
                cards[0].center_bottom() + vec2((index - 1.0) * 88.0, 28.0),
                vec2(80.0, 34.0),
            ),
            false => Rect::from_center_size(hint + vec2((index - 1.5) * 110.0, 42.0), vec2(100.0, 34.0)),
        };
        let top = glass.top() - 42.0;
        let panels = [-1.0, 1.0].map(|way| match is_wide {
            true => {
                let width = ((size.x - glass.width()) / 2.0 - 34.0).min(330.0);
                let centre = middle + way * (glass.width() / 2.0 + 24.0 + width / 2.0);
                Rect::from_center_size(
                    pos2(centre, glass.center().y),
                    vec2(width, glass.height() + 2.0 * FRAME_WIDTH),
                )
            }
            false => {
                let width = (size.x / 2.0 - 18.0).min(330.0);
                let sides =
                    Rect::from_center_size(pos2(middle + way * (width / 2.0 + 6.0), 0.0), vec2(width, 0.0));
                sides.with_min_y(glass.bottom() + 22.0).with_max_y(screen.bottom() - 8.0)
            }
        });
        Self {
            is_wide,
            is_flat: wants_flat || !is_wide,
            board,
            pause_button: if is_wide {
                Rect::from_center_size(pos2(cards[1].right() - 48.0, top), vec2(96.0, 34.0))
            } else {
                button(3.0)
            },
            dialog: Rect::from_center_size(screen.center(), vec2(440.0, size.y - 32.0)),
            aside: if is_wide { panels[1] } else { panels[0].union(panels[1]) },
            is_aside_taken: false,
            hint,
            hint_width: if is_wide { glass.width().max(560.0) } else { size.x - 48.0 },
            score_bar: Rect::from_center_size(
                pos2(middle, top),
                vec2(glass.width() + 2.0 * FRAME_WIDTH, 40.0),
            ),
            gauge: Rect::from_min_size(pos2(cards[0].left(), top - 20.0), vec2(CARD.x - 24.0, 62.0)),
            standing: match (is_wide, wants_flat) {
                (true, false) => pos2(cards[0].center().x - 12.0, top + 62.0),
                (true, true) => pos2(cards[0].center().x, top),
                (false, _) => cards[0].center_bottom() + vec2(0.0, -11.0),
            },
            cards,
            panels,
            buttons: [0.0, 1.0, 2.0].map(button),
        }
    }

    pub(super) fn is_covered(&self, part: Rect) -> bool {
        self.is_aside_taken && self.aside.intersects(part)
    }

    /// The speed of the table's animation: infinite in the flat view, which has no arm to wait for.
    pub fn animation_speed(&self, settings: &Settings) -> f32 {
        if self.is_flat { f32::INFINITY } else { settings.animation_speed() }
    }
}
