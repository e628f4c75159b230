//! Where a side's taken pieces go, five to a row.

use glam::Vec3;

const PIECES_PER_ROW: usize = 5;

pub(crate) struct Graveyard<Piece> {
    origin: Vec3,
    /// The offsets from one piece to the next, and from one row to the next.
    along: Vec3,
    across: Vec3,
    pieces: Vec<Piece>,
}

impl<Piece> Graveyard<Piece> {
    /// A piece's trip to the graveyard takes one second.
    pub const TRIP_TICKS: u32 = 120;

    pub fn new(origin: Vec3, along: Vec3, across: Vec3) -> Self {
        Self { origin, along, across, pieces: Vec::new() }
    }

    fn slot(&self, index: usize) -> Vec3 {
        self.origin
            + (index % PIECES_PER_ROW) as f32 * self.along
            + (index / PIECES_PER_ROW) as f32 * self.across
    }

    pub fn next_slot(&self) -> Vec3 {
        self.slot(self.pieces.len())
    }

    pub fn rows(&self) -> usize {
        self.pieces.len().div_ceil(PIECES_PER_ROW)
    }

    pub fn bury(&mut self, piece: Piece) {
        self.pieces.push(piece);
    }

    /// Takes back the last piece, whose slot is then the next again.
    pub fn exhume(&mut self) -> Option<Piece> {
        self.pieces.pop()
    }

    pub fn reset(&mut self) {
        self.pieces.clear();
    }

    pub fn pieces(&self) -> impl Iterator<Item = (&Piece, Vec3)> {
        self.pieces.iter().enumerate().map(|(index, piece)| (piece, self.slot(index)))
    }
}

#[test]
fn pieces_lie_five_to_a_row_and_a_reset_starts_again() {
    let mut graveyard = Graveyard::new(Vec3::splat(10.0), Vec3::X * 2.0, Vec3::Z * 3.0);
    (0..12).for_each(|piece| graveyard.bury(piece));
    let places: Vec<[f32; 2]> = graveyard.pieces().map(|(_, at)| [at.x, at.z]).collect();
    assert_eq!(
        [0, 4, 5, 11].map(|index| places[index]),
        [[10.0, 10.0], [18.0, 10.0], [10.0, 13.0], [12.0, 16.0]]
    );
    assert_eq!((graveyard.next_slot().x, graveyard.rows()), (14.0, 3));
    assert_eq!((graveyard.exhume(), graveyard.next_slot().x), (Some(11), 12.0));
    graveyard.reset();
    assert_eq!((graveyard.next_slot(), graveyard.pieces().count()), (Vec3::splat(10.0), 0));
}
