//! Constants that Rust and WGSL share. Each is defined in its shader, in a paragraph under the line
//! `// Shared with Rust.`, and Rust reads it from there while it is compiled.

const HEADING: &[u8] = b"// Shared with Rust.";

/// The number `NAME` of a file under `shaders/`, as in `from_wgsl!("materials/sweep", MAX_REACH)`. The build
/// fails unless it is a shared constant and a plain number.
macro_rules! from_wgsl {
    ($file:literal, $name:ident) => {
        const {
            let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $file, ".wgsl"));
            $crate::base::wgsl::shared_number(text, stringify!($name))
        } as _
    };
}
pub(crate) use from_wgsl;

/// A line such as `const NAME: u32 = VALUE;`.
#[derive(Clone, Copy)]
pub(crate) struct Constant<'a> {
    pub name: &'a [u8],
    pub value: &'a [u8],
    pub is_shared: bool,
}

/// The constants of a WGSL text, in order.
pub(crate) struct Constants<'a> {
    rest: &'a [u8],
    is_shared: bool,
}

impl<'a> Constants<'a> {
    pub const fn of(text: &'a str) -> Self {
        Self { rest: text.as_bytes(), is_shared: false }
    }

    const fn take_next(&mut self) -> Option<Constant<'a>> {
        while !self.rest.is_empty() {
            let (line, rest) = split_at(self.rest, b'\n');
            let line = line.trim_ascii();
            self.rest = rest;
            if let [b'c', b'o', b'n', b's', b't', b' ', declaration @ ..] = line {
                let (name, value) = split_at(declaration, b'=');
                let (name, value) =
                    (split_at(name, b':').0.trim_ascii(), split_at(value, b';').0.trim_ascii());
                return Some(Constant { name, value, is_shared: self.is_shared });
            }
            self.is_shared = !line.is_empty() && (self.is_shared || are_equal(line, HEADING));
        }
        None
    }

    const fn named(mut self, name: &str) -> Constant<'a> {
        while let Some(constant) = self.take_next() {
            if are_equal(constant.name, name.as_bytes()) {
                return constant;
            }
        }
        panic!("the shader has no such constant")
    }
}

impl<'a> Iterator for Constants<'a> {
    type Item = Constant<'a>;

    fn next(&mut self) -> Option<Constant<'a>> {
        self.take_next()
    }
}

pub(crate) const fn shared_number(text: &str, name: &str) -> f64 {
    let constant = Constants::of(text).named(name);
    assert!(constant.is_shared, "the constant must be in a paragraph under `// Shared with Rust.`");
    number(constant.value).expect("the constant must be a plain number")
}

/// The levels from 0 to 255 of a constant such as `vec3(1.0, 0.7, 0.4)`. It need not be marked as shared, since
/// a shader still works with other colours than the menus have.
#[cfg(feature = "game")]
pub(crate) const fn colour(text: &str, name: &str) -> [u8; 3] {
    const fn level(share: &[u8]) -> u8 {
        (number(share.trim_ascii()).expect("a colour must be three plain numbers") * 255.0 + 0.5) as u8
    }
    let (red, rest) = split_at(split_at(Constants::of(text).named(name).value, b'(').1, b',');
    let (green, rest) = split_at(rest, b',');
    [level(red), level(green), level(split_at(rest, b')').0)]
}

/// The value of a literal such as `12`, `0x3ffu` or `0.25`.
pub(crate) const fn number(literal: &[u8]) -> Option<f64> {
    let (mut digits, radix) = match literal {
        [b'0', b'x', digits @ ..] => (digits, 16),
        _ => (literal, 10),
    };
    if let [before @ .., b'u' | b'i'] = digits {
        digits = before;
    }
    let (mut value, mut divisor, mut is_fraction) = (None, 1.0, false);
    while let [letter, rest @ ..] = digits {
        digits = rest;
        if let Some(digit) = (*letter as char).to_digit(radix) {
            let before = if let Some(before) = value { before } else { 0.0 };
            value = Some(before * radix as f64 + digit as f64);
            divisor *= if is_fraction { radix as f64 } else { 1.0 };
        } else if *letter == b'.' && !is_fraction {
            is_fraction = true;
        } else {
            return None;
        }
    }
    if let Some(value) = value { Some(value / divisor) } else { None }
}

/// What comes before the first `separator`, and what comes after it.
const fn split_at(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut rest = text;
    while let [first, after @ ..] = rest {
        if *first == separator {
            return (text.split_at(text.len() - rest.len()).0, after);
        }
        rest = after;
    }
    (text, rest)
}

const fn are_equal(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([one, left_rest @ ..], [other, right_rest @ ..]) = (left, right) {
        if *one != *other {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}

#[test]
fn a_paragraph_under_the_heading_is_shared_with_any_line_endings() {
    let text = "const A = 1;\n// Shared with Rust.\nconst AB: u32 = 0x3ffu; // = 2;\n// Of C.\nconst C = 0.25;\n\nconst D = 4;";
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let found =
            Constants::of(&text).map(|constant| (number(constant.value).unwrap(), constant.is_shared));
        assert_eq!(Vec::from_iter(found), [(1.0, false), (1023.0, true), (0.25, true), (4.0, false)]);
        assert_eq!(shared_number(&text, "AB"), 1023.0);
    }
    for expression in ["", "u", "2u * A", "1.2.3", "-1", "1e3", "vec2(1)"] {
        assert_eq!(number(expression.as_bytes()), None, "{expression}");
    }
}
