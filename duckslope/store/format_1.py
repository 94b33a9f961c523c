"""What differs in a file of format 1. Its inputs are read from it, and all else is derived again."""

_RENAMED = {
    "catalog": "_item_attributes",
    "item_keys": "_item_profiles",
    "untrusted_ratings": "_untrusted_pairs",
}

# The columns of `items` that were not the catalogue's.
ITEM_COLUMNS = ("item_id", "n_ratings", "mean_rating")


def internal_name(name: str) -> str:
    """Internal tables were in the schema main."""
    return _RENAMED.get(name, f"_{name}")


# It did not record its own comments, by which a user's are told apart. These are the digests of all of them.
_COMMENT_DIGESTS = """
0431a9a1 0480d836 0538f173 05ad32c6 05e427b1 062dde3c 07a39c80 081cf967 086bdc15 0bced3b6 0df92f1e 0e58e930
0e6368b3 0f0992d4 14b6a31c 15f50dd9 1c833434 1f80bd88 20471634 20b3f1cc 20cc176a 210cd597 226c47b1 22f28ee7
233e6d4d 2444db96 245e86a9 27b17877 28a76cac 2caf803d 30efb9f4 31e39df7 3236458f 32594a73 360a18e1 37d8a56c
38b8c138 390dde0a 39750223 3b14950b 3ca5fce6 3d09afb4 3d8e4895 3e212b48 41dd4a0f 45766e07 4ab27ab5 4b9f1e63
4c1c28be 4cceca59 50d87e0e 5392666c 5429c9eb 543964f5 58f564d8 5a32e8d9 5a79ac72 5c7af636 5d1da5cf 5e98b417
604f7a41 61e5ccf1 6546171e 6627f2ae 6805eb6e 68f6ebf5 6b54ba96 6ea615ac 6f0bb4b9 700cdbb5 7270ff96 72b36d5c
73a5aa1e 73e4f616 75fb7bb4 79753d92 79947556 7b7112d5 80f3b92b 8134906f 82148885 826e5abe 827003d7 8346b336
838e75e6 83f32734 8401249f 861e3e49 8723bf8c 8a99727c 8ab21f54 8def8a16 8f36ad58 9054baf6 90ad88f3 95ba2b1b
95f57b4a 967c219e 9689158a 969c3043 96b07e7a 9c94a080 9dc7bd9a 9ec0fcd7 9fb91eb2 9fe2a763 a37c6113 a4124e23
aa17c52a aa2e4cd2 ac0b6dd2 ae79961f aef046df af270e08 b1b1d233 b2f8f39a b8132fa7 b9d06ad9 bc315394 bc382945
bc5d8d6b bce331ea bf29f801 bfb26537 c08e0ca0 c1350722 c3309a6b c4b341f8 c5c5abed c8f88628 ca9330d7 cd479989
ce04907e d10c2fb2 d3737dc6 d37b5fee d4135232 d47137bb d50d18ac d86ef65a da6e5c81 db61fb52 dd6f24e3 e1a2143b
e1adeed8 e34ca763 e3baf839 e451cceb e4cc7117 e4db880a e541da25 e6473baa e656953c e7f83ac5 eac1eb68 ebb5bab0
ec2d7842 eddc7fef f393d536 f3a0b20b f5478be7 f7ba0d52 f8b78980 f9783fdc f99b001e fbc718a6 fd81db0a fe06f848
fec1c4be
"""
COMMENT_DIGESTS = frozenset(_COMMENT_DIGESTS.split())
