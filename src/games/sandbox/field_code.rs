//! The field as a code to share.

use super::autosave;
use crate::app::share_code::{Shared, SharedKind};
use crate::base::error::Result;
use crate::sand::materials::MaterialField;
use crate::sand::materials::files::{self, AnyField};

pub(super) struct FieldCode {
    pub code: String,
    /// It lacks the speeds, the heat and the air, which are most of a moving field's bytes.
    pub is_at_rest: bool,
}

impl FieldCode {
    /// `png` is the saved field. `None` if even its pixels alone are too large.
    pub fn of(png: Vec<u8>) -> Result<Option<Self>> {
        let whole = Shared { kind: SharedKind::Field, bytes: png };
        if let Ok(code) = whole.to_code() {
            return Ok(Some(Self { code, is_at_rest: false }));
        }
        let AnyField::Materials(field) = files::decode(&whole.bytes, None)?.field else { return Ok(None) };
        let at_rest = MaterialField::from_fn_in(field.materials(), field.width(), field.height(), |x, y| {
            field.get(x, y)
        })?;
        let bytes = autosave::encode(&AnyField::Materials(at_rest))?;
        Ok(Shared { bytes, ..whole }.to_code().ok().map(|code| Self { code, is_at_rest: true }))
    }
}

#[test]
fn a_field_whose_motion_is_too_large_for_a_code_is_shared_at_rest() {
    use crate::sand::materials::{Cell, CpuMaterials, Material};
    let is_at_rest = |field: &MaterialField| {
        let shared =
            FieldCode::of(autosave::encode(&AnyField::Materials(field.clone())).unwrap()).unwrap()?;
        let bytes = Shared::from_text(&shared.code).unwrap().unwrap().bytes;
        let opened = files::decode(&bytes, None).unwrap().field;
        assert!(opened.as_materials().unwrap().cells().eq(field.cells()));
        Some(shared.is_at_rest)
    };
    let smoke = |x, _| Cell::new(if x < 300 { Material::Smoke } else { Material::Empty });
    let field = MaterialField::from_fn(400, 300, smoke).unwrap();
    let mut engine = CpuMaterials::new(&field, 1);
    engine.step(12);
    assert_eq!([is_at_rest(&field), is_at_rest(&engine.read_field().unwrap())], [Some(false), Some(true)]);
    let noise = |x: u32, y: u32| {
        let [red, green, blue, _] = crate::base::random::mix(x + 400 * y).to_le_bytes();
        Cell::sand([red, green, blue])
    };
    assert_eq!(is_at_rest(&MaterialField::from_fn(400, 300, noise).unwrap()), None);
}
