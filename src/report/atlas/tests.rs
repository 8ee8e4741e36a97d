//! The atlas is true of the record, and its counters lie clear of each other.

use super::{
    counters::{counters, rear, spread},
    country::Country,
};
use crate::{
    journal::{
        What,
        event::{SupplyNews, TownFate},
    },
    report::story::{Reader, tests::CAMPAIGNS},
    rules::{
        Minutes, Point,
        dice::{Dice, Purpose},
    },
    scenario::cast::SideId,
};

#[test]
fn no_counter_lies_on_another() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed, Purpose::Generating, [0; 3]);
        let place = |_| {
            (
                Point::new(dice.between(0.0, 160.0), dice.between(0.0, 160.0)),
                Point::new(dice.between(50.0, 110.0), 29.0),
            )
        };
        let mut boxes: Vec<_> = (0..seed % 30).map(place).collect();
        spread(&mut boxes, 1);
        for (index, one) in boxes.iter().enumerate() {
            assert!(
                boxes[..index]
                    .iter()
                    .all(|other| ((one.0 - other.0).abs() - (one.1 + other.1) / 2.0).max_element() >= 0.0)
            );
        }
    }
}

#[test]
fn a_counter_that_has_room_stays_on_its_troops() {
    let apart = [(Point::ZERO, Point::splat(30.0)), (Point::splat(100.0), Point::splat(30.0))];
    let mut boxes = apart;
    spread(&mut boxes, 1);
    assert_eq!(boxes, apart);
}

#[test]
fn a_counter_stands_behind_a_front_and_on_a_corps_that_has_none() {
    let line = |ahead: f32| [-1500.0, 1500.0].map(|along| Point::new(along, ahead)).into_iter();
    assert!(rear(Point::ZERO, line(1000.0)).distance(-Point::Y) < 0.01);
    assert_eq!(rear(Point::ZERO, line(20_000.0)), Point::ZERO);
}

#[test]
fn the_counters_hold_the_armies_and_each_stands_among_its_own_men() {
    for reader in CAMPAIGNS.iter().map(Reader::from) {
        for time in (0..reader.journal.until.whole()).step_by(1000).map(Minutes::new) {
            let counters = counters(reader, time, |_| true);
            let all: u32 = SideId::BOTH.map(|side| reader.arms_at(&reader.units_of(side), time).men).iter().sum();
            let shown: u32 = counters.iter().map(|counter| counter.men).sum();
            assert!(shown <= all && shown as f32 > 0.9 * all as f32, "{shown} of {all}");
            for counter in counters {
                let mut own = counter.units.iter().filter_map(|&unit| reader.present(unit, time));
                assert!(own.any(|state| state.at.point().distance(counter.at) < 8000.0), "{counter:?}");
            }
        }
    }
}

#[test]
fn a_stronghold_changes_colour_when_it_falls_and_a_line_is_cut_until_it_is_open() {
    let mut falls = 0;
    for reader in CAMPAIGNS.iter().map(Reader::from) {
        let country = Country::of(reader);
        for event in &reader.journal.events {
            match event.what {
                What::Town { side, fortune: TownFate::Taken } => {
                    assert!(country.towns(event.minute).any(|town| town == (event.at, side)));
                    falls += 1;
                }
                What::Supply { officer, state: state @ (SupplyNews::LineCut | SupplyNews::LineOpen) } => {
                    let Some((corps, _)) = reader.journal.post_of(officer, event.minute) else { continue };
                    assert_eq!(reader.cut_off_since(corps, event.minute).is_some(), state == SupplyNews::LineCut);
                }
                _ => {}
            }
        }
        let at_first = country.wash(Minutes::ZERO);
        assert!(at_first.edge == at_first.frontier && !at_first.edge.is_empty());
        assert!(at_first.patches.iter().all(|(.., is_won)| !is_won));
    }
    assert!(falls > 0);
}
