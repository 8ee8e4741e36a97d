//! Reads JSON that may be too large to hold, one member of its great list at a time.

use std::{
    fmt,
    io::{self, BufReader, Read},
};

use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::source::{Result, Source};

pub type Object = Map<String, Value>;

/// GeoJSON's, and Overpass's.
const LISTS: [&str; 2] = ["features", "elements"];

pub enum Piece<T> {
    Listed(T),
    /// An object at the top of the file, with `null` in place of its list.
    Rest(Object),
}

type Visit<'a, T> = &'a mut dyn FnMut(Piece<T>) -> Result<()>;

/// Of the first object in the file.
pub fn head(source: &Source) -> Result<Object> {
    let mut reader = serde_json::Deserializer::from_reader(BufReader::new(Unseparated(source.text()?)));
    Ok(reader.deserialize_map(Top::<IgnoredAny>(&mut |_| Ok(())))?)
}

/// The file may have several objects, one after another.
pub fn each<T: DeserializeOwned>(source: &Source, visit: Visit<T>) -> Result<()> {
    let mut reader = serde_json::Deserializer::from_reader(BufReader::new(Unseparated(source.text()?)));
    while reader.end().is_err() {
        let rest = reader.deserialize_map(Top(visit))?;
        visit(Piece::Rest(rest))?;
    }
    Ok(())
}

/// A GeoJSON sequence has a record separator before each feature.
struct Unseparated<R>(R);

impl<R: Read> Read for Unseparated<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        buffer[..count].iter_mut().filter(|byte| **byte == 0x1e).for_each(|byte| *byte = b' ');
        Ok(count)
    }
}

struct Top<'a, T>(Visit<'a, T>);
struct List<'a, T>(Visit<'a, T>);

impl<'de, T: DeserializeOwned> Visitor<'de> for Top<'_, T> {
    type Value = Object;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Object, A::Error> {
        let mut rest = Object::new();
        while let Some(key) = members.next_key::<String>()? {
            let value = match LISTS.contains(&key.as_str()) {
                true => members.next_value_seed(List(self.0)).map(|()| Value::Null)?,
                false => members.next_value()?,
            };
            rest.insert(key, value);
        }
        Ok(rest)
    }
}

impl<'de, T: DeserializeOwned> DeserializeSeed<'de> for List<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: DeserializeOwned> Visitor<'de> for List<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(member) = members.next_element()? {
            self.0(Piece::Listed(member)).map_err(de::Error::custom)?;
        }
        Ok(())
    }
}
