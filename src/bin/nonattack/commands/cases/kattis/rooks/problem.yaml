name: Peaceful Rooks
source: After POJ 1321
limits:
  memory: 256
