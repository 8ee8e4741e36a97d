//! Many rows of whole numbers, kept column by column as the steps from row to row, which pack far better.

use std::{collections::HashMap, hash::Hash};

use serde::{Deserialize, Serialize};

/// Seconds in a minute, and decimetres in a metre: what all the steps of a column are often multiples of.
const UNITS: [i32; 2] = [60, 10];

/// Its numbers, and its kind: all in it that is no number.
pub type Row<const N: usize, K> = ([i32; N], K);

#[derive(Serialize, Deserialize)]
pub struct Table<K> {
    kinds: Vec<K>,
    /// Each with the unit of its steps. The last gives a row's place among the kinds.
    columns: Vec<(i32, Vec<i32>)>,
}

fn column(values: impl Iterator<Item = i32>) -> (i32, Vec<i32>) {
    let mut last = 0;
    let mut steps: Vec<_> = values.map(|value| value.wrapping_sub(std::mem::replace(&mut last, value))).collect();
    let unit = UNITS.into_iter().find(|unit| steps.iter().all(|step| step % unit == 0));
    if let Some(unit) = unit {
        steps.iter_mut().filter(|step| **step != 0).for_each(|step| *step /= unit);
    }
    (unit.unwrap_or(1), steps)
}

impl<K: Copy + Eq + Hash> Table<K> {
    /// Like rows should come together.
    pub fn of<const N: usize>(rows: &[Row<N, K>]) -> Self {
        let (mut kinds, mut places, mut last) = (Vec::new(), HashMap::new(), None);
        let place = |&(_, kind): &Row<N, K>| match last {
            Some((same, place)) if same == kind => place,
            _ => {
                let place = *places.entry(kind).or_insert_with(|| {
                    kinds.push(kind);
                    kinds.len() as i32 - 1
                });
                last.insert((kind, place)).1
            }
        };
        let of_kinds = column(rows.iter().map(place));
        let numbers = (0..N).map(|index| column(rows.iter().map(|(numbers, _)| numbers[index])));
        Self { columns: numbers.chain([of_kinds]).collect(), kinds }
    }

    /// Nothing if the table is not of this shape, or `take` will not have a row.
    pub fn read<const N: usize>(&self, mut take: impl FnMut([i32; N], K) -> Option<()>) -> Option<()> {
        let ((kind_unit, of_kinds), columns) = self.columns.split_last()?;
        let columns: &[_; N] = columns.try_into().ok()?;
        let (mut numbers, mut place) = ([0i32; N], 0i32);
        for (row, step) in of_kinds.iter().enumerate() {
            for (number, (unit, steps)) in numbers.iter_mut().zip(columns) {
                *number = number.wrapping_add(steps.get(row)?.wrapping_mul(*unit));
            }
            place = place.wrapping_add(step.wrapping_mul(*kind_unit));
            take(numbers, *self.kinds.get(place as usize)?)?;
        }
        Some(())
    }
}
