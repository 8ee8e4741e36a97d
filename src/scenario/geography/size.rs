//! The size of a map, as it is typed.

use crate::rules::Point;

/// In metres, from such as `200x150km`, `120 by 90 miles` or `12km`.
pub fn size_from_text(text: &str) -> Result<Point, String> {
    let plain = text.to_lowercase().replace(' ', "").replace("by", "x");
    let units = [("km", 1000.0), ("miles", 1609.3), ("mi", 1609.3), ("m", 1.0), ("", 1000.0)];
    let read = |(unit, metres): (&str, f32)| {
        // A comma before three figures parts thousands of metres.
        let number = |word: &str| {
            word.strip_suffix(unit)
                .unwrap_or(word)
                .replace(',', if metres == 1.0 { "" } else { "." })
                .parse::<f32>()
                .ok()
        };
        let sides = plain.strip_suffix(unit)?;
        let (wide, tall) = sides.split_once(['x', '×', '*']).unwrap_or((sides, sides));
        Some((Point::new(number(wide)?, number(tall)?) * metres).round()).filter(|size| size.is_finite())
    };
    units
        .into_iter()
        .find_map(read)
        .ok_or_else(|| format!("`{text}` is not a size; write it like 200x150km, from west to east first"))
}
