//! What does not change during a run, unless the umpire changes it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use chrono::Datelike;
use serde::{Deserialize, Serialize};

use crate::{
    rules::{
        Minutes, Point, Rulebook,
        combat::Quality,
        dice::{Dice, Purpose},
        rulebook::{Doctrine, ScaleRules},
        troops::{Arm, Class},
    },
    scenario::{
        Setting,
        cast::{Cast, CommandId, OfficerId, Raising, SideId, UnitId, main_arm},
        format::{self, Kind},
        text::same_word,
    },
    terrain::Terrain,
};

const MOVES_TO_ANSWER: u32 = 3;

/// One who leaves the game keeps his entity, so looking one up cannot fail.
pub const SPAWNED: &str = "every post, officer and unit has its entity";
/// Metres within which two named places are one stronghold.
pub const SAME_PLACE: f32 = 1000.0;

#[derive(Resource)]
pub struct Game {
    pub setting: Arc<Setting>,
    pub cast: Arc<Cast>,
    pub seed: u64,
    pub posts: Vec<Post>,
    pub objectives: [Point; 2],
    pub strongholds: Vec<Stronghold>,
    /// The minutes at which somebody comes on to the map.
    pub arrivals: Vec<Minutes>,
    pub post_entities: Vec<Entity>,
    pub officer_entities: Vec<Entity>,
    pub unit_entities: Vec<Entity>,
    pub amendments: Vec<Amendment>,
    /// The ground, once a bridge has been blown.
    broken: Option<Terrain>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Amendment {
    Blown(usize),
    Arrives(CommandId, Minutes),
    Aim(CommandId, format::Aim),
    Raised(Box<Raising>),
}

pub fn raised_by(amendments: &[Amendment]) -> Vec<Raising> {
    let raised = |amendment: &Amendment| {
        if let Amendment::Raised(raising) = amendment { Some((**raising).clone()) } else { None }
    };
    amendments.iter().filter_map(raised).collect()
}

/// A command's standing facts, worked out once.
pub struct Post {
    /// It and all beneath it.
    pub branch: Vec<CommandId>,
    pub army: CommandId,
    /// The command directly under the army that it marches with.
    pub column: CommandId,
    pub base: Point,
    /// Its army's aim, and where that lies.
    pub aim: format::Aim,
    pub objective: Point,
    pub garrison: bool,
    pub levy: bool,
    /// It is a neutral's, and not his commander's to call out.
    pub pledged: bool,
    /// It has light horse directly under it.
    pub patrols: bool,
    pub arrives: Minutes,
    pub doctrine: Doctrine,
    /// Most of its own units are picked foot.
    pub picked: bool,
    /// The main arm of its own units.
    pub arm: Arm,
    /// The men and guns of its own units at full strength.
    pub men: u32,
    pub guns: u32,
    pub quality: Quality,
}

impl Post {
    fn count_troops(&mut self, rules: &Rulebook, cast: &Cast, id: CommandId) {
        let units = || cast[id].units.iter().map(|&unit| &cast[unit]);
        let of_arm = |arm: Arm| units().filter(move |unit| unit.troops.arm == arm);
        let [foot, horse, gunners] =
            [Arm::Foot, Arm::Horse, Arm::Guns].map(|arm| of_arm(arm).map(|unit| unit.men).sum());
        let picked: u32 = of_arm(Arm::Foot).filter(|unit| unit.troops.class == Class::Elite).map(|unit| unit.men).sum();
        self.arm = main_arm(foot, horse, gunners);
        self.quality = Quality::of(rules, units().map(|unit| (unit.troops, unit.training, unit.morale, unit.men)));
        self.picked = 2 * picked > foot + horse;
        self.patrols = of_arm(Arm::Horse).any(|unit| unit.troops.light);
        (self.men, self.guns) = (foot + horse + gunners, units().map(|unit| unit.guns).sum());
    }
}

/// A depot, a fortress or an objective, as it stands at the start.
pub struct Stronghold {
    pub at: Point,
    pub side: SideId,
    pub depot: bool,
    /// Both sides are to take it, so it is nobody's until one does.
    pub disputed: bool,
    /// With its days of stores.
    pub garrison: Option<(CommandId, u16)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub side: SideId,
    pub since: Minutes,
    pub walled: bool,
    pub invested: bool,
}

impl Stronghold {
    pub fn is_held(&self, holding: &Holding) -> bool {
        !self.disputed || holding.since > Minutes::ZERO
    }
}

pub fn strongholds(setting: &Setting, cast: &Cast) -> Vec<Stronghold> {
    let mut all: Vec<Stronghold> = Vec::new();
    let mut add = |place, side, depot, garrison| {
        let at = setting.locate(place);
        match all.iter_mut().find(|known| known.at.distance(at) < SAME_PLACE) {
            Some(known) => (known.depot, known.garrison) = (known.depot || depot, known.garrison.or(garrison)),
            None => all.push(Stronghold { at, side, depot, garrison, disputed: false }),
        }
    };
    let sides = || SideId::BOTH.into_iter().zip(&setting.scenario.sides);
    for (id, officer) in cast.command_ids().zip(sides().flat_map(|(_, side)| &side.officers)) {
        officer
            .governs
            .iter()
            .for_each(|fortress| add(&fortress.place, cast[id].side, false, Some((id, fortress.stores))));
    }
    sides().for_each(|(id, side)| side.depots.iter().for_each(|depot| add(depot, id, true, None)));
    let of_sides = sides().map(|(id, side)| (id, &side.aim));
    let of_armies = sides()
        .flat_map(|(id, side)| side.officers.iter().filter_map(move |officer| Some((id, officer.aim.as_ref()?))));
    of_sides
        .chain(of_armies)
        .for_each(|(id, aim)| add(aim.place(), if aim.advances() { id.enemy() } else { id }, false, None));
    for place in all.iter_mut().filter(|place| !place.depot && place.garrison.is_none()) {
        place.disputed = sides()
            .all(|(_, side)| side.aim.advances() && setting.locate(side.aim.place()).distance(place.at) < SAME_PLACE);
    }
    all
}

impl Game {
    pub fn new(setting: Arc<Setting>, cast: Arc<Cast>, seed: u64) -> Self {
        let written: Vec<_> = setting.scenario.sides.iter().flat_map(|side| &side.officers).collect();
        let post = |id: CommandId| {
            let above = || cast.chain(id).map(|each| written[each.index()]);
            let side = &setting.scenario.sides[cast[id].side.index()];
            let aim = above().find_map(|each| each.aim.as_ref()).unwrap_or(&side.aim).clone();
            let nation = &cast[cast[id].officer].nation;
            let mut post = Post {
                doctrine: setting
                    .rules
                    .doctrine(setting.scenario.starts.0.year(), |name| same_word(name, nation))
                    .clone(),
                picked: false,
                arm: Arm::Foot,
                branch: cast.branch(id),
                army: cast.chain(id).last().unwrap_or(id),
                column: cast.chain(id).filter(|&each| cast[each].superior.is_some()).last().unwrap_or(id),
                objective: setting.locate(aim.place()),
                aim,
                garrison: written[id.index()].governs.is_some(),
                levy: written[id.index()].levy,
                pledged: written[id.index()].pledged.is_some(),
                patrols: false,
                base: setting.locate(above().find_map(|each| each.base.as_ref()).unwrap_or(&side.base)),
                arrives: above().filter_map(|each| each.arrives).map(|span| span.0).max().unwrap_or_default()
                    + cast.lateness(id),
                men: 0,
                guns: 0,
                quality: Quality::AVERAGE,
            };
            post.count_troops(&setting.rules, &cast, id);
            post
        };
        let posts: Vec<Post> = cast.command_ids().map(post).collect();
        let mut arrivals: Vec<_> = posts
            .iter()
            .map(|post| Minutes::from_seconds(post.arrives.seconds().next_multiple_of(setting.step().seconds())))
            .collect();
        arrivals.dedup();
        let objectives = [0, 1].map(|side| setting.locate(setting.scenario.sides[side].aim.place()));
        let strongholds = if setting.scenario.is_campaign() { strongholds(&setting, &cast) } else { Vec::new() };
        Self {
            setting,
            cast,
            seed,
            posts,
            objectives,
            strongholds,
            arrivals,
            post_entities: Vec::new(),
            officer_entities: Vec::new(),
            unit_entities: Vec::new(),
            amendments: Vec::new(),
            broken: None,
        }
    }

    pub fn amend(&mut self, amendments: Vec<Amendment>) {
        let mut blown = false;
        for amendment in &amendments {
            match amendment {
                Amendment::Blown(_) => blown = true,
                Amendment::Raised(_) => {}
                &Amendment::Arrives(id, time) => {
                    self.posts[id.index()].arrives = time;
                    self.arrivals.push(time);
                }
                Amendment::Aim(army, aim) => {
                    for id in self.cast.branch(*army) {
                        let post = &mut self.posts[id.index()];
                        (post.aim, post.objective) = (aim.clone(), self.setting.locate(aim.place()));
                    }
                }
            }
        }
        self.amendments.extend(amendments);
        let raised = raised_by(&self.amendments);
        if raised != self.cast.raised {
            let cast = self.cast.with_raised(&self.setting, self.seed, raised);
            self.cast = Arc::new(cast.expect("troops are checked when they are raised, and in a checkpoint"));
            self.cast
                .command_ids()
                .zip(&mut self.posts)
                .for_each(|(id, post)| post.count_troops(&self.setting.rules, &self.cast, id));
        }
        if blown {
            let gone = |index: &usize| self.amendments.contains(&Amendment::Blown(*index));
            let gone: Vec<_> = (0..self.setting.terrain.crossings.len()).filter(gone).collect();
            self.broken = Some(self.setting.terrain.without(&gone, &self.setting.rules));
        }
    }

    pub fn kind(&self) -> Kind {
        self.setting.kind()
    }

    /// Peace is then the government's business, not a general's.
    pub fn governed(&self, side: SideId) -> bool {
        self.setting
            .scenario
            .governments
            .iter()
            .flat_map(|government| &government.side)
            .any(|name| same_word(name, &self.side(side).name))
    }

    pub fn step(&self) -> Minutes {
        self.setting.step()
    }

    /// A player's question left so long unanswered goes to the dice. It is also how long their no stands.
    pub fn patience(&self) -> Minutes {
        if self.kind().on_land() { Minutes::HOUR } else { self.setting.a_move() * MOVES_TO_ANSWER }
    }

    pub fn rules(&self) -> &Rulebook {
        &self.setting.rules
    }

    pub fn terrain(&self) -> &Terrain {
        self.broken.as_ref().unwrap_or(&self.setting.terrain)
    }

    pub fn post(&self, id: CommandId) -> &Post {
        &self.posts[id.index()]
    }

    /// Whose Command is behind a post's orders and supply: its chief of staff's, if it has one.
    pub fn head_of_staff(&self, id: CommandId, holder: OfficerId) -> OfficerId {
        self.cast[id].chief_of_staff.unwrap_or(holder)
    }

    /// The rules that go by whether the armies are spread over a field or over a country.
    pub fn scale(&self) -> &ScaleRules {
        let scales = &self.rules().scales;
        if self.setting.scenario.is_campaign() { &scales.campaign } else { &scales.battle }
    }

    /// How many bodies of the enemy, and how many of his neighbours, an officer and his staff can keep in mind.
    pub fn bodies_minded(&self, id: CommandId) -> usize {
        self.rules().sight.bodies_minded.saturating_mul(self.post(id).branch.len())
    }

    pub fn side(&self, id: SideId) -> &format::Side {
        &self.setting.scenario.sides[id.index()]
    }

    pub fn dice(&self, purpose: Purpose, actor: u32, time: Minutes, occasion: u32) -> Dice {
        Dice::new(self.seed, purpose, [actor, time.seconds(), occasion])
    }

    pub fn entity(&self, id: impl Spawned) -> Entity {
        id.entities(self)[id.row()]
    }
}

/// Which post or unit an entity is.
#[derive(Component, Clone, Copy)]
pub struct Id<T: Send + Sync + 'static>(pub T);

/// The id of something that has an entity.
pub trait Spawned: Copy {
    fn row(self) -> usize;
    fn entities(self, game: &Game) -> &[Entity];
}

macro_rules! spawned {
    ($($id:ty: $entities:ident),*) => {$(
        impl Spawned for $id {
            fn row(self) -> usize {
                self.index()
            }

            fn entities(self, game: &Game) -> &[Entity] {
                &game.$entities
            }
        }
    )*};
}

spawned!(CommandId: post_entities, OfficerId: officer_entities, UnitId: unit_entities);

/// A component of a post, an officer or a unit, for code that holds the whole world.
pub fn part<T: Component>(world: &World, entity: Entity) -> &T {
    world.get(entity).expect(SPAWNED)
}
