# A world championship: twelve groups of six, and then a knockout of 32.
#     arena run examples/championship.yaml
name: World championship

stages:
  - format: round_robin
    groups: 12
    advance: 32         # the first two of each group, and the eight best in third place
  - format: knockout
games: 1000             # in each match

# NAME=BOT, best seed first. Many entrants are the same example bot, so the late rounds show how a
# result that is too close to call is marked.
bots:
  - Tern=strategist
  - Jay=strategist
  - Pelican=strategist
  - Goose=strategist
  - Bunting=strategist
  - Dove=strategist
  - Bittern=strategist
  - Thrush=strategist
  - Cormorant=strategist
  - Merlin=strategist
  - Warbler=strategist
  - Crow=strategist
  - Flamingo=tactician
  - Egret=tactician
  - Toucan=tactician
  - Eagle=tactician
  - Finch=tactician
  - Buzzard=tactician
  - Blackbird=tactician
  - Hawk=tactician
  - Plover=tactician
  - Kiwi=tactician
  - Coot=tactician
  - Lapwing=tactician
  - Puffin=tactician
  - Kestrel=tactician
  - Falcon=tactician
  - Harrier=tactician
  - Crane=tactician
  - Cardinal=tactician
  - Robin=tactician
  - Snipe=tactician
  - Parrot=tactician
  - Oriole=tactician
  - Ibis=tactician
  - Lark=tactician
  - Quail=random
  - Cuckoo=random
  - Rook=random
  - Penguin=random
  - Jackdaw=random
  - Linnet=random
  - Macaw=random
  - Swan=random
  - Emu=random
  - Sparrow=random
  - Kingfisher=random
  - Curlew=random
  - Nightjar=random
  - Wren=random
  - Gull=random
  - Magpie=random
  - Albatross=random
  - Owl=random
  - Stork=random
  - Kite=random
  - Grouse=random
  - Gannet=random
  - Petrel=random
  - Swift=random
  - Avocet=random
  - Heron=random
  - Canary=random
  - Grebe=random
  - Osprey=random
  - Shrike=random
  - Raven=random
  - Starling=random
  - Dipper=random
  - Hoopoe=random
  - Condor=random
  - Dunlin=random
