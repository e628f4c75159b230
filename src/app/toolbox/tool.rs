//! The list of tools.

use super::forces::Force;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Round,
    Square,
    Spray,
    Line,
    Rectangle,
    Fill,
    Eyedropper,
    Copy,
    Paste,
    LetGo,
    Force(Force),
}

impl Tool {
    /// Each with the name of its icon and of its messages.
    pub const ALL: [(Self, &str); 14] = [
        (Self::Round, "round"),
        (Self::Square, "square"),
        (Self::Spray, "spray"),
        (Self::Line, "line"),
        (Self::Rectangle, "rectangle"),
        (Self::Fill, "fill"),
        (Self::Eyedropper, "eyedropper"),
        (Self::Copy, "copy"),
        (Self::Paste, "paste"),
        (Self::LetGo, "let-go"),
        (Self::Force(Force::Heat), "warm"),
        (Self::Force(Force::Cool), "cool"),
        (Self::Force(Force::Blow), "blow"),
        (Self::Force(Force::Grab), "grab"),
    ];

    /// Whether it puts down the chosen material.
    pub fn draws(self) -> bool {
        !matches!(self, Self::Eyedropper | Self::Copy | Self::Paste | Self::LetGo | Self::Force(_))
    }
}
