//! The desktop's clipboard.

pub(crate) use arboard::Clipboard as SystemClipboard;
