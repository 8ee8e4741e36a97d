//! The atlas's files, which are inside the program.

use std::task::Poll;

pub fn fetch() -> Poll<Result<(), String>> {
    Poll::Ready(Ok(()))
}

pub fn places() -> &'static [u8] {
    include_bytes!("../../../assets/atlas/places.zst")
}

pub fn waters() -> &'static [u8] {
    include_bytes!("../../../assets/atlas/waters.zst")
}

pub fn relief() -> &'static [u8] {
    include_bytes!("../../../assets/atlas/relief.zst")
}
