'ff_',
'ffe',
'_e_',
