//! Reads a latitude and a longitude, as people write them and as maps' addresses hold them.

use std::str::FromStr;

use super::globe::LatLon;

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(f64),
    /// North or south, or else east or west; and its sign.
    Compass {
        latitude: bool,
        sign: f64,
    },
    /// `lat` or `lon`, which comes before its number.
    Label {
        latitude: bool,
    },
    Degrees,
    /// A comma, or the like.
    Parting,
}

/// The part of a link that has the place, or else the whole text.
fn without_link(text: &str) -> String {
    let after = |mark: &str| text.split_once(mark).map(|(_, rest)| rest);
    let two = |rest: &str, skipped: usize| {
        rest.split([',', '/', ';', '&', '?']).skip(skipped).take(2).collect::<Vec<_>>().join(" ")
    };
    let linked = after("#map=").map(|rest| two(rest, 1)).or(after("@").or(after("geo:")).map(|rest| two(rest, 0)));
    linked.unwrap_or(text.into())
}

fn tokens(text: &str) -> Option<Vec<Token>> {
    let text = without_link(&text.to_lowercase()).replace(['−', '–'], "-").replace('º', "°");
    let letters: Vec<_> = text.chars().collect();
    let is_digit = |index: usize| letters.get(index).is_some_and(char::is_ascii_digit);
    let between_digits = |index: usize| letters[index] == ',' && is_digit(index.wrapping_sub(1)) && is_digit(index + 1);
    // A comma is a decimal one unless it is all that parts the two.
    let parted_otherwise =
        (0..letters.len()).any(|index| !between_digits(index) && !"-+0123456789".contains(letters[index]));
    let commas = (0..letters.len()).filter(|&index| between_digits(index)).count();
    let decimal_commas = !text.contains('.') && parted_otherwise && (commas > 1 || text.contains([' ', ';', '°']));
    let in_letters = text.contains('d') && text.contains('m');
    let (mut tokens, mut index) = (Vec::new(), 0);
    while let Some(&letter) = letters.get(index) {
        let run = |belongs: &dyn Fn(usize) -> bool| -> String {
            (index..letters.len())
                .take_while(|&next| next == index || belongs(next))
                .map(|next| letters[next])
                .collect()
        };
        let word = match letter {
            '-' | '+' | '.' | '0'..='9' => {
                run(&|next| is_digit(next) || letters[next] == '.' || (decimal_commas && between_digits(next)))
            }
            'a'..='z' => run(&|next| letters[next].is_ascii_lowercase()),
            _ => letter.into(),
        };
        let follows_a_digit = is_digit(index.wrapping_sub(1));
        index += word.chars().count();
        tokens.push(match word.as_str() {
            "s" if in_letters && follows_a_digit => continue,
            "n" | "north" | "s" | "south" => {
                Token::Compass { latitude: true, sign: if letter == 's' { -1.0 } else { 1.0 } }
            }
            "e" | "east" | "w" | "west" => {
                Token::Compass { latitude: false, sign: if letter == 'w' { -1.0 } else { 1.0 } }
            }
            "lat" | "latitude" => Token::Label { latitude: true },
            "lon" | "long" | "lng" | "longitude" => Token::Label { latitude: false },
            "°" | "˚" | "d" | "deg" | "degrees" => Token::Degrees,
            "," | ";" | "/" => Token::Parting,
            "m" | "min" | "sec" | "." => continue,
            _ if letter.is_whitespace() || "'\"′″’”´()[]:=".contains(letter) => continue,
            _ => Token::Number(
                word.replace(',', ".").trim_end_matches('.').parse().ok().filter(|number: &f64| number.is_finite())?,
            ),
        });
    }
    Some(tokens)
}

/// Degrees, and whether it says that it is a latitude or that it is not.
fn angle(tokens: &[Token]) -> Option<(f64, Option<bool>)> {
    let (mut numbers, mut sign, mut latitude) = (Vec::new(), None, None);
    for (index, token) in tokens.iter().enumerate() {
        let is_at_an_end = numbers.is_empty() || index + 1 == tokens.len();
        match *token {
            Token::Number(number) => numbers.push(number),
            Token::Degrees if numbers.len() == 1 => {}
            Token::Label { latitude: it } if numbers.is_empty() && latitude.is_none() => latitude = Some(it),
            Token::Compass { latitude: it, sign: its } if is_at_an_end && sign.is_none() && latitude != Some(!it) => {
                (latitude, sign) = (Some(it), Some(its))
            }
            _ => return None,
        }
    }
    let (first, parts) = numbers.split_first()?;
    let whole = numbers[..parts.len()].iter().all(|number| number.fract() == 0.0);
    let sound = whole && parts.len() <= 2 && parts.iter().all(|part| part.is_sign_positive() && *part < 60.0);
    let size = first.abs() + parts.iter().zip([60.0, 3600.0]).map(|(part, of)| part / of).sum::<f64>();
    // `-77.2 W` says the same thing twice, and `-77.2 E` is west too.
    sound.then_some((size * if first.is_sign_negative() { -1.0 } else { sign.unwrap_or(1.0) }, latitude))
}

/// As `50.93,11.59`, `N50.93 E11.59` or `50°55′48″N 11°35′24″E`. What can be read in two ways is not read.
impl FromStr for LatLon {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let tokens = tokens(text).ok_or(())?;
        let reading = |at: usize| {
            let halves = [&tokens[..at], tokens[at..].strip_prefix(&[Token::Parting]).unwrap_or(&tokens[at..])];
            let place = match (angle(halves[0])?, angle(halves[1])?) {
                ((north, None | Some(true)), (east, None | Some(false))) => Self(north, east),
                ((east, None | Some(false)), (north, None | Some(true))) => Self(north, east),
                _ => return None,
            };
            Some((place, halves[0].len() == halves[1].len()))
        };
        let mut readings: Vec<_> = (1..tokens.len()).filter_map(reading).collect();
        // People write the two alike.
        if readings.iter().any(|(_, alike)| *alike) {
            readings.retain(|(_, alike)| *alike);
        }
        readings
            .first()
            .map(|(place, _)| *place)
            .filter(|place| readings.iter().all(|(other, _)| other == place))
            .ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn degrees_read_however_they_are_typed() {
        for text in [
            "39.83,-77.23",
            "39.83, -77.23",
            "39.83 -77.23",
            "39.83°N 77.23°W",
            "39,83; −77,23",
            "39,83, -77,23",
            "39,83 N 77,23 W",
            "(39.83 n, 77.23 w)",
            "N39.83 W77.23",
            "39.83N77.23W",
            "77.23 W, 39.83 N",
            "W 77.23 N 39.83",
            "39.83 North, 77.23 West",
            "39°49′48″N 77°13′48″W",
            "39° 49' 48\" N, 77° 13' 48\" W",
            "N 39° 49.8' W 077° 13.8'",
            "39 49 48 N 77 13 48 W",
            "39:49:48 -77:13:48",
            "39d49m48s N 77d13m48s W",
            "lat 39.83, lon -77.23",
            "Longitude: -77.23 Latitude: 39.83",
            "geo:39.83,-77.23?z=14",
            "https://maps.example/@39.83,-77.23,14z",
            "https://maps.example/#map=14/39.83/-77.23",
        ] {
            assert_eq!(text.parse::<LatLon>().map(|at| at.to_string()), Ok("39.830,-77.230".into()), "{text}");
        }
        assert_eq!("S0°30' W0°15'".parse(), Ok(LatLon(-0.5, -0.25)));
        assert_eq!("-0 30, 11".parse(), Ok(LatLon(-0.5, 11.0)));
        assert_eq!("50,11".parse(), Ok(LatLon(50.0, 11.0)));
        for text in ["Jena", "Sens", "50.93", "1,2,3,4,5", "50 N 11 S", "50 30 11", "50°70'N 11°0'E", "nan,inf"] {
            assert!(text.parse::<LatLon>().is_err(), "{text}");
        }
    }
}
