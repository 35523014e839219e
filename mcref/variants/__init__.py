"""The built-in variants. They use the same interface as an installed plugin does."""

BUILT_IN = {
    "zonal": "mcref.variants.zonal:Zonal",
    "dvorak": "mcref.variants.dvorak:Dvorak",
    "chancery": "mcref.variants.chancery:Chancery",
}
