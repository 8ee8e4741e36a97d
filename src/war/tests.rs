//! Whole wars: that they lose nothing, repeat themselves, and can be saved, changed and told.

use std::sync::Arc;

use super::{
    event::{RegimentTurn, What},
    file::keep_campaign,
    history::{History, KEEP_NOTHING},
    making::{Ground, WarRecipe},
    report::{Reporter, gazette::gazette},
    scenario::{
        check::survey,
        format::{Change, War},
    },
    state::{PowerId, Service},
    time::SeasonId,
    world::World,
};
use crate::{rules::Minutes, scenario::syntax::parse};

/// Aurania and Borland lie side by side with three provinces each, and Corvia with two beyond Borland. Nobody wants war.
pub fn three_powers() -> War {
    let power = |name: &str| {
        format!(r#"(name: "{name}", tongue: "German", ruler: (ratings: "Pa7 HP7 FP12 Si7 Au12 Am2", born: 1715))"#)
    };
    let provinces = [
        ("Aurania", 0),
        ("Aurania", 1),
        ("Aurania", 2),
        ("Borland", 3),
        ("Borland", 4),
        ("Borland", 5),
        ("Corvia", 6),
        ("Corvia", 7),
    ];
    let names = ["Aster", "Alden", "Amber", "Brook", "Bexley", "Barton", "Cressy", "Colne"];
    let province = |(power, index): (&str, usize)| {
        let at = (15_000 + 25_000 * index, 30_000);
        format!(r#"(name: "{}", at: {at:?}, power: "{power}", men: 3000, money: 30)"#, names[index])
    };
    let mut war: War = parse(&format!(
        r#"(year: 1740, years: 2, powers: [{}], provinces: [{}], map: (size: (210000, 60000), relief: Flat))"#,
        ["Aurania", "Borland", "Corvia"].map(power).join(", "),
        provinces.map(province).join(", ")
    ))
    .unwrap();
    war.powers[1].capital = "Bexley".into();
    war
}

pub fn world_of(mut war: War) -> Arc<World> {
    let (rules, problems) = survey(&mut war);
    assert_eq!(Vec::from_iter(problems.into_iter().map(|problem| problem.message)), [""; 0]);
    Arc::new(World::new((war, rules)))
}

/// Aurania's ruler is bent on Brook, and is at war for it from the start.
pub fn at_war() -> War {
    let mut war = three_powers();
    war.powers[0].ruler.ratings = "Pa12 HP7 FP12 Si7 Au12 Am12".parse().unwrap();
    (war.powers[0].enemies, war.powers[0].claims, war.years) = (vec!["Borland".into()], vec!["Brook".into()], 1);
    war
}

fn fought(mut history: History) -> History {
    while !history.is_complete() {
        history.fight_a_season(KEEP_NOTHING).unwrap();
    }
    history
}

/// Every man and coin at the end of each season is one that was there before, or that the record accounts for.
fn audit(history: &History) {
    for (season, chapter) in (0..).map(SeasonId).zip(&history.chapters) {
        let (before, after, name) = (history.before(season), &chapter.after, (history.seed, season));
        let mut men: Vec<_> = before.powers().map(|power| i64::from(before.strength(power))).collect();
        let mut money: Vec<_> = before.powers.iter().map(|realm| realm.treasury).collect();
        for event in &chapter.events {
            match event.what {
                What::Accounts { power, taxes, spent, recruits } => {
                    money[power.index()] += taxes - spent;
                    men[power.index()] += i64::from(recruits);
                }
                What::Subsidy { power, other, money: sum } => {
                    money[power.index()] -= sum;
                    money[other.index()] += sum;
                }
                What::Regiment { regiment, turn: RegimentTurn::Disbanded(sent_home) } => {
                    men[after[regiment].power.index()] -= i64::from(sent_home)
                }
                _ => {}
            }
        }
        assert_eq!(money, Vec::from_iter(after.powers.iter().map(|realm| realm.treasury)), "{name:?}");
        let campaigns = || chapter.campaigns.iter();
        let townsmen = |power: PowerId| -> u32 {
            campaigns()
                .flat_map(|it| {
                    (0..2).filter(move |&side| it.powers[side][0] == power).map(|side| it.townsmen_lost[side])
                })
                .sum()
        };
        for power in after.powers() {
            let lost = after[power].lost - before[power].lost - townsmen(power);
            assert_eq!(men[power.index()] - i64::from(lost), i64::from(after.strength(power)), "{name:?}");
            assert_eq!(after[history.world.capital(power)].owner, power, "{name:?}");
            assert!(after[power].allies.iter().all(|&ally| after[ally].allies.contains(&power)), "{name:?}");
            assert!(after[power].commanders.iter().all(|&man| after[man].service == Service::Active), "{name:?}");
            assert!(
                after.conflicts.iter().filter(|conflict| conflict.side_of(power).is_some()).count() <= 1,
                "{name:?}"
            );
        }
        // The war's own count, regiment by regiment, is that of the campaigns' results.
        let lost: u32 = after.powers().map(|power| after[power].lost - before[power].lost).sum();
        assert_eq!(lost, campaigns().flat_map(|campaign| campaign.lost).sum::<u32>(), "{name:?}");
        let ends = history.world.calendar().begins(season.next());
        assert_eq!(history.tenures(ends - Minutes::HOUR), after.provinces, "{name:?}");
        assert!(chapter.events.iter().all(|event| event.minute < ends), "{name:?}");
        for tenure in after.provinces.iter().filter(|tenure| tenure.holder != tenure.owner) {
            assert!(after.coalitions(tenure.owner)[1].contains(&tenure.holder), "{name:?}");
        }
        let mut posted: Vec<_> = campaigns().flat_map(|campaign| &campaign.officers).collect();
        posted.sort();
        assert!(posted.windows(2).all(|pair| pair[0] != pair[1]), "{name:?}");
        assert!(
            posted.iter().all(|man| before.men.get(man.index()).is_none_or(|man| man.service == Service::Active)),
            "{name:?}"
        );
    }
}

/// `SOAK=0..200 cargo test --release --no-default-features whole_wars` makes the full run.
#[test]
fn whole_wars_lose_no_man_province_or_coin() {
    let given = std::env::var("SOAK").ok().and_then(|range| {
        let (from, to) = range.split_once("..")?;
        Some(from.parse().ok()?..to.parse().ok()?)
    });
    let years = if given.is_some() { 8 } else { 2 };
    let campaigns = crate::platform::parallel::map(Vec::from_iter(given.unwrap_or(0..2u64)), |seed| {
        let powers = 3 + seed as usize % 6;
        let recipe = WarRecipe { seed, powers, years, year: None, size: None, ground: Ground::Invented };
        let mut war = recipe.generate(&mut Vec::new()).unwrap();
        war.powers[0].enemies = vec![war.powers[1].name.clone()];
        let history = fought(History::begin(world_of(war), seed));
        audit(&history);
        assert!(super::soundness::is_sound(&history));
        assert!(gazette(&history).html().contains("The Reckoning"));
        history.campaigns().count()
    });
    assert!(campaigns.iter().sum::<usize>() > 0);
}

#[test]
fn a_war_that_is_saved_part_way_goes_on_as_it_would_have() {
    let (folder, mut history) = (tempfile::tempdir().unwrap(), History::begin(world_of(at_war()), 1));
    let path = folder.path().join("war.scodit");
    history
        .fight_a_season(&|campaign, recording| keep_campaign(&path, campaign, recording).map_err(|it| it.to_string()))
        .unwrap();
    history.save(&path).unwrap();
    let (id, campaign) = history.campaigns().next().unwrap();
    for file in [Some(&*path), None] {
        assert_eq!(history.recording(id, file).unwrap().outcome.unwrap().digest, campaign.digest);
    }
    let (again, whole) = (fought(History::open(&path).unwrap()), fought(history));
    assert_eq!((again.outcome(), &again.chapters), (whole.outcome(), &whole.chapters));
    audit(&whole);
}

#[test]
fn a_change_leaves_the_past_alone_and_one_that_is_refused_leaves_everything() {
    let first = fought(History::begin(world_of(three_powers()), 1));
    let (mut second, spring) = (first.clone(), SeasonId::spring_after(1));
    assert_eq!(
        second.change(spring, Change::Cede("Bexley".into(), "Corvia".into())).unwrap_err(),
        "no capital can be ceded"
    );
    assert_eq!(second.chapters, first.chapters);
    second.change(spring, Change::Cede("BARTON".into(), "corvia".into())).unwrap();
    let second = fought(second);
    assert_eq!(second.chapters[..3], first.chapters[..3]);
    assert_eq!(Vec::from_iter(second.outcome().powers.iter().map(|power| power.provinces)), [[3, 3], [3, 2], [2, 3]]);
}

#[test]
fn a_users_names_stay_text_in_the_gazette() {
    let mut war = three_powers();
    war.rename_power(0, "<script>&");
    war.rename_province(0, "</text><b>");
    let history = fought(History::begin(world_of(war), 1));
    let page = gazette(&history).html();
    assert!(
        page.contains("&lt;script&gt;&amp;")
            && !page.to_lowercase().contains("<script")
            && !page.contains("</text><b>")
    );
    assert!(Reporter(&history).find("<SCRIPT>&").is_ok());
}

#[test]
fn a_file_that_is_wrong_is_told_every_cause() {
    let mut war = three_powers();
    (war.powers[0].claims, war.powers[2].capital) = (vec!["Brok".into()], "Aster".into());
    war.provinces[1].at = war.provinces[0].at;
    let causes: Vec<_> = survey(&mut war).1.into_iter().map(|problem| problem.message).collect();
    assert_eq!(causes.len(), 3, "{causes:?}");
    for words in ["`Brok`", "not one of its provinces", "within 5 km"] {
        assert!(causes.iter().any(|cause| cause.contains(words)), "{words}: {causes:?}");
    }
}

#[test]
fn removing_a_power_leaves_a_sound_war() {
    let mut war = at_war();
    war.remove_power(1);
    let added = war.add_province([200_000.0, 50_000.0].into());
    war.add_power(added);
    let world = world_of(war);
    assert_eq!(Vec::from_iter(world.war.provinces[3..6].iter().map(|it| &it.power)), ["Aurania", "Aurania", "Corvia"]);
    assert!(world.war.powers[0].claims.is_empty() && world.war.powers[0].enemies.is_empty());
}
