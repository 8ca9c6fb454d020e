# Words in a made-up foe's name that suggest its behaviour. Any other is aggressive.
tactical: [archer, assassin, captain, cultist, demon, duelist, duellist, fox, hag, hunter, lich, lord,
           mage, priest, queen, shaman, sorcerer, spider, vampire, warlock, witch, wizard]
defensive: [armor, armour, crab, golem, guard, guardian, keeper, knight, sentinel, statue, tortoise,
            treant, turtle, warden]
skittish: [bat, bird, deer, imp, moth, pixie, rabbit, scout, sprite, thief, wisp]
pack: [ant, bandit, dog, goblin, hound, hyena, jackal, kobold, leech, rat, skeleton, swarm, wasp, wolf]
