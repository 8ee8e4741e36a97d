//! Fire and melee. No officer's rating enters here: only men, arms, order and ground.

use super::{
    Rulebook,
    falloff::Falloff,
    reaction::Nerve,
    troops::{Drill, Formation, Ground, Missile, Mount, Troops},
};

/// A unit as it stands at the moment of a fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    pub troops: Troops,
    pub formation: Formation,
    /// Caught between two formations.
    pub forming: bool,
    pub men: u32,
    pub guns: u32,
    pub training: u8,
    pub nerve: Nerve,
    /// From 0, fresh, to 1, exhausted.
    pub fatigue: f32,
    pub blown: bool,
    pub short_of_powder: bool,
    pub ground: Ground,
}

impl Fighter {
    /// The share of its full effort that it can make.
    fn condition(&self, rules: &Rulebook) -> f32 {
        let combat = &rules.combat;
        let order = if self.forming { combat.forming } else { 1.0 };
        drill(rules, self.training)
            * order
            * combat.nerve[self.nerve as usize]
            * (1.0 - combat.exhausted * self.fatigue)
    }

    fn falloff<'a>(&self, rules: &'a Rulebook, missile: Missile) -> &'a Falloff {
        match self.formation {
            _ if missile.is_served() => &rules.combat.cannon,
            Formation::Skirmish => &rules.combat.skirmishing,
            _ => &rules.combat.musket,
        }
    }

    /// The greatest range of its fire, in metres.
    pub fn range(&self, rules: &Rulebook) -> f32 {
        let range = |missile| self.falloff(rules, missile).reach() * rules.arms.missile(missile).range;
        self.troops.missile.map_or(0.0, range) * self.troops.reach
    }

    /// Whether horse who come at it meet a wall of points.
    pub fn bristles(&self, is_in_its_flank: bool) -> bool {
        let braces = !is_in_its_flank && self.troops.knows(Drill::Brace) && self.nerve.formed();
        !self.forming
            && match self.formation {
                Formation::Square => true,
                Formation::Line | Formation::Column => braces,
                Formation::March | Formation::Skirmish => false,
            }
    }
}

/// What the men of a brigade are worth, beside those of average line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// In dealing blows, and in bearing them.
    pub fire: f32,
    pub steadiness: f32,
}

impl Quality {
    pub const AVERAGE: Self = Self { fire: 1.0, steadiness: 1.0 };

    /// Of so many such men and guns, in men of average line.
    pub fn worth(self, rules: &Rulebook, men: f32, guns: f32) -> f32 {
        (men + guns * rules.exercise.men_to_a_gun) * (self.fire * self.steadiness).sqrt()
    }

    /// Of units that are given by their type, Training, Morale and men.
    pub fn of(rules: &Rulebook, units: impl Iterator<Item = (Troops, u8, u8, u32)>) -> Self {
        let (mut fire, mut steadiness, mut all) = (0.0, 0.0, 0.0);
        for (troops, training, morale, men) in units {
            let shooting = troops.missile.map_or(0.0, |missile| rules.arms.missile(missile).rate) * troops.fire;
            let closes = [Drill::Close, Drill::Charge, Drill::Push].into_iter().any(|drill| troops.knows(drill));
            let guard = protection(rules, &troops, false, 0.0);
            fire += men as f32 * if closes { troops.melee.max(shooting) } else { shooting } * drill(rules, training);
            steadiness += men as f32 * guard * (1.0 + rules.exercise.per_morale * (f32::from(morale) - 6.0));
            all += men as f32;
        }
        if all > 0.0 { Self { fire: fire / all, steadiness: steadiness / all } } else { Self::AVERAGE }
    }
}

fn drill(rules: &Rulebook, training: u8) -> f32 {
    1.0 + rules.combat.per_training * (f32::from(training) - 5.0)
}

/// What its armour and shields add to a unit's weight, against a weapon that pierces so well.
fn protection(rules: &Rulebook, troops: &Troops, is_outflanked: bool, pierces: f32) -> f32 {
    let through = rules.arms.gets_through(troops.armour, troops.shield.filter(|_| !is_outflanked), pierces);
    1.0 + rules.arms.protects * (1.0 - through)
}

/// The men hit by one minute's fire, on average.
pub fn fire(rules: &Rulebook, firer: &Fighter, target: &Fighter, metres: f32, enfilade: bool) -> f32 {
    let (combat, Some(missile)) = (&rules.combat, firer.troops.missile) else { return 0.0 };
    let (formation, shot) = (rules.formations.of(target.formation), rules.arms.missile(missile));
    let (barrels, density) = if missile.is_served() {
        (if firer.formation == Formation::Line { firer.guns as f32 } else { 0.0 }, formation.under_guns)
    } else {
        (firer.men as f32 * rules.formations.of(firer.formation).fire, formation.under_muskets)
    };
    let exposure = density * combat.exposure.of(target.troops.arm) * rules.ground.of(target.ground).exposure;
    let through =
        rules.arms.gets_through(target.troops.armour, target.troops.shield.filter(|_| !enfilade), shot.pierces);
    let powder = if firer.short_of_powder { combat.short_of_powder } else { 1.0 };
    let angle = if enfilade { combat.enfilade } else { 1.0 };
    let hits = firer.falloff(rules, missile).at(metres / firer.troops.reach / shot.range) * firer.troops.fire;
    barrels * hits * shot.rate * firer.condition(rules) * powder * exposure * through * angle
}

/// The share of its fire that tells in this weather. `mud` runs from 0 to 1.
pub fn in_weather(rules: &Rulebook, firer: &Fighter, target: &Fighter, metres: f32, rain: bool, mud: f32) -> f32 {
    let weather = &rules.weather;
    let softness = if target.ground == Ground::Marsh { 1.0 } else { mud };
    match firer.troops.missile {
        Some(Missile::Cannon) if metres / firer.troops.reach > weather.shot_beyond => {
            1.0 - (1.0 - weather.shot_in_mud) * softness
        }
        Some(Missile::Musket | Missile::Crossbow) if rain => weather.wet_muskets,
        _ => 1.0,
    }
}

/// How one party comes to a melee.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    pub charging: bool,
    pub in_enemys_flank: bool,
    pub is_outflanked: bool,
    pub uphill: bool,
}

/// The weight that `unit` brings against `enemy`, hand to hand.
pub fn melee_weight(rules: &Rulebook, unit: &Fighter, footing: Footing, enemy: &Fighter) -> f32 {
    let combat = &rules.combat;
    let when = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
    let (horse, meets_horse) = (unit.troops.is_mounted(), enemy.troops.is_mounted());
    let squared = enemy.formation == Formation::Square && !enemy.forming;
    let is_a_battery = enemy.troops.missile.is_some_and(Missile::is_served);
    let mounted = match (unit.troops.mount, enemy.troops.mount) {
        (Some(Mount::Horse), Some(Mount::Elephant)) => rules.arms.elephants_scare,
        (None, _) | (_, Some(_)) => 1.0,
        _ if is_a_battery => 1.0,
        _ if !enemy.bristles(footing.in_enemys_flank) && !enemy.ground.shelters() => combat.horse_against_foot,
        (Some(Mount::Elephant), _) => rules.arms.elephants_trample,
        _ => combat.horse_against_square,
    };
    let [own, theirs] = [unit, enemy].map(|each| rules.arms.weapon(each.troops.weapon));
    let outreaches = 1.0 + rules.arms.a_metre_of_reach * (own.reach - theirs.reach).max(0.0);
    let is_cramped = footing.is_outflanked || unit.ground != Ground::Open;
    // Only the front ranks cross steel, so numbers tell less than in proportion.
    (unit.men as f32).sqrt()
        * unit.troops.melee
        * unit.condition(rules)
        * when(!horse && !meets_horse, rules.formations.of(unit.formation).melee)
        * when(horse == meets_horse, if is_cramped { outreaches.recip() } else { outreaches })
        * protection(rules, &unit.troops, footing.is_outflanked, theirs.pierces)
        * mounted
        * when(unit.blown, combat.blown)
        * when(footing.charging, combat.impetus)
        * when(footing.in_enemys_flank && !squared, combat.flank)
        * when(footing.uphill, combat.uphill)
        * when(unit.ground == Ground::Escarpment, combat.clambering)
        * when(horse && [unit.ground, enemy.ground].contains(&Ground::Marsh), combat.horse_in_marsh)
        * when(!footing.charging && !horse, rules.ground.of(unit.ground).defence)
}

/// Whether two units that meet like this will be a long time about it.
pub fn is_a_push(one: &Fighter, other: &Fighter, in_flank: bool) -> bool {
    let stands = |unit: &Fighter| {
        !unit.troops.is_mounted()
            && unit.nerve.formed()
            && matches!(unit.formation, Formation::Line | Formation::Column | Formation::Square)
    };
    let pushes = [one, other].iter().all(|unit| !unit.troops.missile.is_some_and(Missile::is_served))
        && [one, other].iter().any(|unit| unit.troops.knows(Drill::Push));
    pushes && stands(one) && stands(other) && !in_flank
}

/// The chance that one side gives way in a minute of a push, which the first would win with that chance.
pub fn push_ends(rules: &Rulebook, chance: f32) -> f32 {
    let evenness = 4.0 * chance * (1.0 - chance);
    (rules.arms.push_lasts.as_f32() * evenness).max(1.0).recip()
}

pub fn melee_chance(weight: f32, enemy_weight: f32) -> f32 {
    let (own, other) = (weight * weight, enemy_weight * enemy_weight);
    if own + other > 0.0 { own / (own + other) } else { 0.5 }
}

#[cfg(test)]
impl Fighter {
    /// Five hundred, in line on open ground.
    pub fn fresh(troops: Troops) -> Self {
        Self {
            troops,
            formation: Formation::Line,
            forming: false,
            men: 500,
            guns: 0,
            training: 5,
            nerve: Nerve::Steady,
            fatigue: 0.0,
            blown: false,
            short_of_powder: false,
            ground: Ground::Open,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unit(troops: &str, formation: Formation, men: u32) -> Fighter {
        Fighter { formation, men, guns: 6, ..Fighter::fresh(Rulebook::standard().troops[troops]) }
    }

    fn charge(attacker: &Fighter, defender: &Fighter, in_enemys_flank: bool) -> f32 {
        let (rules, footing) =
            (Rulebook::standard(), Footing { charging: true, in_enemys_flank, ..Footing::default() });
        let defence =
            melee_weight(rules, defender, Footing { is_outflanked: in_enemys_flank, ..Footing::default() }, attacker);
        melee_chance(melee_weight(rules, attacker, footing, defender), defence)
    }

    #[test]
    fn horse_break_a_flank_but_not_a_square() {
        let horse = unit("dragoons", Formation::Line, 400);
        assert!(charge(&horse, &unit("line", Formation::Square, 600), true) < 0.08);
        assert!(charge(&horse, &unit("line", Formation::Line, 600), true) > 0.8);
        let fresh = charge(&horse, &horse, false);
        assert!(charge(&Fighter { blown: true, ..horse }, &horse, false) < fresh / 2.0);
    }

    #[test]
    fn rain_damps_muskets_and_soft_ground_deadens_shot_but_not_canister() {
        let (line, guns) = (unit("line", Formation::Line, 600), unit("foot_guns", Formation::Line, 120));
        let bogged = Fighter { ground: Ground::Marsh, ..line };
        for (firer, target, metres, rain, mud, share) in [
            (line, line, 75.0, true, 0.0, 0.6),
            (line, bogged, 75.0, false, 1.0, 1.0),
            (guns, line, 800.0, true, 0.0, 1.0),
            (guns, line, 800.0, false, 1.0, 0.65),
            (guns, line, 800.0, false, 0.5, 0.825),
            (guns, bogged, 800.0, false, 0.0, 0.65),
            (guns, line, 300.0, true, 1.0, 1.0),
        ] {
            let found = in_weather(Rulebook::standard(), &firer, &target, metres, rain, mud);
            assert!((found - share).abs() < 1e-5, "{found} for {share}");
        }
    }

    #[test]
    fn a_charge_fails_up_an_escarpment_into_a_marsh_and_against_a_sunken_road() {
        let (foot, horse) = (unit("line", Formation::Line, 600), unit("dragoons", Formation::Line, 400));
        let on = |ground, unit| Fighter { ground, ..unit };
        let odds = |attacker, defender| {
            let chance = charge(&attacker, &defender, false);
            chance / (1.0 - chance)
        };
        // The odds go with the square of the weights.
        assert!((odds(on(Ground::Escarpment, foot), foot) / odds(foot, foot) - 0.36).abs() < 1e-3);
        assert!((odds(foot, on(Ground::SunkenRoad, foot)) / odds(foot, foot) - 1.0 / 1.44).abs() < 1e-3);
        assert!((odds(on(Ground::Marsh, horse), foot) / odds(horse, foot) - 0.16).abs() < 1e-3);
        assert!(charge(&horse, &on(Ground::SunkenRoad, foot), false) < 0.05);
        assert!(!Ground::Marsh.shelters() && !Ground::Escarpment.shelters() && !Ground::SunkenRoad.hides());
    }

    #[test]
    fn line_outshoots_column_and_guns_love_a_square() {
        let rules = Rulebook::standard();
        let [line, column, square] =
            [Formation::Line, Formation::Column, Formation::Square].map(|f| unit("line", f, 600));
        assert!(fire(rules, &line, &column, 75.0, false) > 2.5 * fire(rules, &column, &line, 75.0, false));
        assert_eq!(fire(rules, &line, &column, 400.0, false), 0.0);
        let guns = unit("foot_guns", Formation::Line, 120);
        assert!(fire(rules, &guns, &square, 700.0, false) > 1.5 * fire(rules, &guns, &line, 700.0, false));
        assert!(fire(rules, &guns, &line, 200.0, false) > 3.0 * fire(rules, &guns, &line, 700.0, false));
        let housed = Fighter { ground: Ground::Village, ..line };
        assert!(fire(rules, &line, &housed, 75.0, false) < fire(rules, &line, &line, 75.0, false));
    }
}
