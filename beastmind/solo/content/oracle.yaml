# The oracle. An oracle.yaml in the data folder replaces any of these keys.
format: 1
odds: {certain: 90, likely: 75, even: 50, unlikely: 25, remote: 10}
twists:
  - "{person} turns up, and wants {want}."
  - "{person} has been here first, and left {thing}."
  - "{person} is not what they seemed. They want {want}."
  - "{person} needs help {place}, and cannot wait."
  - "You find {thing}. It belongs to someone who wants {want}."
  - "{trouble}."
  - "{trouble}, just as you notice {thing}."
  - "Word comes that the real danger is {place}."
  - "Something that you carry is gone. In its place is {thing}."
  - "An old favour is repaid: {person} offers {boon}."
  - "Luck turns your way, and brings {boon}."
  - "The foe would stop for {thing}."
tables:
  person: [a rival, an old teacher, a lost child, a tax collector, a wounded scout, a pedlar, a deserter,
           someone you once beat, a local elder, a thief, a pilgrim, a messenger on the wrong road]
  want: [revenge, safe passage, a debt paid, to be forgotten, what you are after, a witness, to go home,
         a fair rematch, your silence, a share of the prize]
  thing: [a torn map, a warm campfire, a locked box, a warning in chalk, half of a letter, a borrowed key,
          fresh tracks, a sleeping creature, a forged seal, a bell with no clapper]
  place: [behind you, under the floor, across the water, back where you started, on the roofs,
          in the next village, among your friends, at the end of this road]
  trouble: [The weather turns, The way back is cut off, The light fails, The ground gives way,
            An alarm is raised, A fire starts, Time runs shorter than you thought,
            A crowd gathers, Your name is known here, The water is rising]
  boon: [a short cut, a place to rest, a true rumour, a disguise, a boat, an introduction, a warning in time,
         a good meal and no questions]
