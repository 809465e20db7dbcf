name: Peaceful Kings
source: After SGU 223
limits:
  memory: 256
