//! A field as a code to share.

use super::share_code::{Shared, SharedKind};
use crate::base::error::Result;
use crate::sand::materials::MaterialField;
use crate::sand::materials::files::{self, AnyField};

pub(crate) struct FieldCode {
    pub code: String,
    /// It lacks the speeds, the heat and the air, which are most of a moving field's bytes.
    pub is_at_rest: bool,
}

impl FieldCode {
    /// Fails as [`Shared::to_code`] does if even the pixels alone are too large.
    pub fn of(field: &AnyField) -> Result<Self> {
        let code_of =
            |field: &AnyField| Shared { kind: SharedKind::Field, bytes: files::to_png(field)? }.to_code();
        match (code_of(field), field) {
            (Err(_), AnyField::Materials(moving)) => {
                let [width, height] = moving.size();
                let at_rest =
                    MaterialField::from_fn_in(moving.materials(), width, height, |x, y| moving.get(x, y))?;
                Ok(Self { code: code_of(&AnyField::Materials(at_rest))?, is_at_rest: true })
            }
            (whole, _) => Ok(Self { code: whole?, is_at_rest: false }),
        }
    }
}

#[test]
fn a_field_whose_motion_is_too_large_for_a_code_is_shared_at_rest() {
    use crate::base::error::ErrorKind;
    use crate::sand::materials::{Cell, CpuMaterials, Material};
    let is_at_rest = |field: &MaterialField| -> std::result::Result<bool, ErrorKind> {
        let shared = FieldCode::of(&AnyField::Materials(field.clone())).map_err(|refusal| refusal.kind())?;
        let bytes = Shared::from_text(&shared.code).unwrap().unwrap().bytes;
        let opened = files::decode(&bytes, None).unwrap().field;
        assert!(opened.as_materials().unwrap().cells().eq(field.cells()));
        Ok(shared.is_at_rest)
    };
    let smoke = |x, _| Cell::new(if x < 300 { Material::Smoke } else { Material::Empty });
    let field = MaterialField::from_fn(400, 300, smoke).unwrap();
    let mut engine = CpuMaterials::new(&field, 1);
    engine.step(12);
    assert_eq!([is_at_rest(&field), is_at_rest(&engine.read_field().unwrap())], [Ok(false), Ok(true)]);
    let noise = |x: u32, y: u32| {
        let [red, green, blue, _] = crate::base::random::mix(x + 400 * y).to_le_bytes();
        Cell::sand([red, green, blue])
    };
    assert_eq!(is_at_rest(&MaterialField::from_fn(400, 300, noise).unwrap()), Err(ErrorKind::OverLimit));
}
