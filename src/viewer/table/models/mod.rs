//! The models, all made in code. They are life size, in metres, and stand on the origin facing +y.

mod arms;
mod buildings;
mod camp;
mod guns;
mod horses;
mod limbs;
mod men;
mod mesh;
mod plants;
mod ships;
mod works;

pub use horses::Horseman;
pub use limbs::Pose;
pub use mesh::{Corner, Mesh, packed};
pub use plants::Tree;
pub use ships::MASTS;

pub use crate::report::uniforms::{Hat, Kit};
use crate::rules::troops::{Arm, Armour, Weapon};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    Man(Pose, Kit),
    FarMan(Kit),
    Fighter(Weapon, Armour),
    Rider(Horseman, Kit),
    FarRider(Kit),
    Elephant(Kit),
    Horse,
    Gun,
    Engine,
    Arrow,
    Team(Kit),
    Waggon,
    /// A staff one unit tall, and one stripe of what flies from it.
    Staff,
    Stripe,
    /// One unit each way, behind its front.
    Block(Arm),
    Tent,
    LeatherTent,
    Pavilion,
    Stakes,
    SiegeTower,
    Fire,
    Sack,
    Tree(Tree),
    FarTree(Tree),
    /// These lie along a unit's length, and are a unit wide and high.
    Hedge,
    FarHedge,
    Wall,
    TimberedWall,
    Roof,
    Breastwork,
    Palisade,
    Arch,
    Ramp,
    Door,
    Tuft,
    Haystack,
    /// Of so many storeys; a barn has none.
    House(u8),
    Church,
    Gate,
    /// Of so many gun decks.
    Hull(u8),
    /// With so many thirds of its sail set.
    Mast(u8),
    Shrouds,
    Stump,
    Jibs,
    Spanker,
}

impl Model {
    pub fn is_a_figure(self) -> bool {
        matches!(
            self,
            Self::Man(..)
                | Self::FarMan(_)
                | Self::Fighter(..)
                | Self::Rider(..)
                | Self::FarRider(_)
                | Self::Elephant(_)
        )
    }

    pub fn casts_a_shadow(self) -> bool {
        !matches!(self, Self::Tuft | Self::Fire)
    }

    pub fn mesh(self) -> Mesh {
        let mut mesh = Mesh::default();
        let made = &mut mesh;
        match self {
            Self::Man(pose, kit) => men::man(made, pose, kit),
            Self::FarMan(kit) => men::far_man(made, kit),
            Self::Fighter(weapon, armour) => men::fighter(made, weapon, armour),
            Self::Rider(horseman, kit) => horses::rider(made, horseman, kit),
            Self::FarRider(kit) => horses::far_rider(made, kit),
            Self::Elephant(kit) => horses::elephant(made, kit),
            Self::Engine => guns::engine(made),
            Self::Arrow => arms::arrow(made),
            Self::Horse => horses::horse(made, mesh::BASE),
            Self::Gun => guns::gun(made),
            Self::Team(kit) => guns::team(made, kit),
            Self::Waggon => guns::waggon(made),
            Self::Staff => camp::staff(made),
            Self::Stripe => camp::stripe(made),
            Self::Block(arm) => camp::block(made, arm),
            Self::Tent => camp::tent(made, mesh::CANVAS),
            Self::LeatherTent => camp::tent(made, camp::LEATHER),
            Self::Pavilion => camp::pavilion(made),
            Self::Stakes => works::stakes(made),
            Self::Palisade => works::palisade(made),
            Self::SiegeTower => works::siege_tower(made),
            Self::Fire => camp::fire(made),
            Self::Sack => camp::sack(made),
            Self::Tree(tree) => plants::tree(made, tree),
            Self::FarTree(tree) => plants::far_tree(made, tree),
            Self::Hedge => plants::hedge(made),
            Self::FarHedge => plants::far_hedge(made),
            Self::Tuft => plants::tuft(made),
            Self::Haystack => plants::haystack(made),
            Self::Wall => buildings::wall(made),
            Self::TimberedWall => buildings::timbered_wall(made),
            Self::Roof => buildings::loose_roof(made),
            Self::Breastwork => buildings::breastwork(made),
            Self::Arch => buildings::span(made, true),
            Self::Ramp => buildings::span(made, false),
            Self::Door => buildings::door(made),
            Self::House(storeys) => buildings::house(made, storeys),
            Self::Church => buildings::church(made),
            Self::Gate => buildings::gate(made),
            Self::Hull(decks) => ships::hull(made, decks),
            Self::Mast(sail) => ships::mast(made, sail),
            Self::Shrouds => ships::shrouds(made),
            Self::Stump => ships::stump(made),
            Self::Jibs => ships::jibs(made),
            Self::Spanker => ships::spanker(made),
        }
        mesh
    }
}
