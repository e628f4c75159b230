// Written from src/sand/materials/table.rs by generated.rs beside it. Do not edit.

// The new materials of the pixels that change.
struct Product {
    code: Code,
    changed: u32,
}

struct Reacted {
    first: Product,
    second: Product,
    happened: u32,
    could: u32,
}

// `stacked` is all ones if `a` lies under `b`, and zero if they are side by side.
fn react(a: Masks, b: Masks, levels: RarityMask, stacked: u32) -> Reacted {
    let level_0 = with_level(levels, 0u);
    let level_1 = with_level(levels, 1u);
    let level_2 = with_level(levels, 2u);
    let level_3 = with_level(levels, 3u);
    let level_4 = with_level(levels, 4u);
    let level_5 = with_level(levels, 5u);
    let level_6 = with_level(levels, 6u);
    let level_7 = with_level(levels, 7u);
    let level_8 = with_level(levels, 8u);
    let level_9 = with_level(levels, 9u);
    let level_10 = with_level(levels, 10u);
    let level_11 = with_level(levels, 11u);
    let fit_0 = vec2((a.lava) & (b.water), (b.lava) & (a.water));
    let hit_0 = fit_0 & vec2(level_7);
    let fit_1 = vec2((a.lava) & (b.water) & stacked, 0u);
    let hit_1 = fit_1 & vec2(level_2 & ~(hit_0.x | hit_0.y));
    let fit_2 = vec2((a.lava) & (b.water), (b.lava) & (a.water));
    let hit_2 = fit_2 & vec2(level_1 & ~(hit_0.x | hit_0.y) & ~(hit_1.x | hit_1.y));
    let fit_3 = vec2((a.lava) & (b.water), (b.lava) & (a.water));
    let hit_3 = fit_3 & vec2(level_0 & ~(hit_0.x | hit_0.y) & ~(hit_1.x | hit_1.y) & ~(hit_2.x | hit_2.y));
    let fit_4 = vec2((a.lava) & (b.acid), (b.lava) & (a.acid));
    let hit_4 = fit_4 & vec2(level_2);
    let fit_5 = vec2((a.fire | a.blast) & (b.water), (b.fire | b.blast) & (a.water));
    let hit_5 = fit_5 & vec2(level_4);
    let fit_6 = vec2((a.fire | a.blast) & (b.water), (b.fire | b.blast) & (a.water));
    let hit_6 = fit_6 & vec2(level_0 & ~(hit_5.x | hit_5.y));
    let fit_7 = vec2((a.ember) & (b.water), (b.ember) & (a.water));
    let hit_7 = fit_7 & vec2(level_1);
    let fit_8 = vec2((a.snow | a.ice) & (b.lava | b.ember | b.fire | b.blast), (b.snow | b.ice) & (a.lava | a.ember | a.fire | a.blast));
    let hit_8 = fit_8 & vec2(level_2);
    let fit_9 = vec2((a.gunpowder | a.methane) & (b.lava | b.ember | b.fire | b.blast), (b.gunpowder | b.methane) & (a.lava | a.ember | a.fire | a.blast));
    let hit_9 = fit_9 & vec2(level_0);
    let fit_10 = vec2((a.oil) & (b.lava | b.ember | b.fire | b.blast), (b.oil) & (a.lava | a.ember | a.fire | a.blast));
    let hit_10 = fit_10 & vec2(level_2);
    let fit_11 = vec2((a.fuse) & (b.lava | b.ember | b.fire | b.blast), (b.fuse) & (a.lava | a.ember | a.fire | a.blast));
    let hit_11 = fit_11 & vec2(level_2);
    let fit_12 = vec2((a.plant | a.sprout | a.flower) & (b.lava | b.ember | b.fire | b.blast), (b.plant | b.sprout | b.flower) & (a.lava | a.ember | a.fire | a.blast));
    let hit_12 = fit_12 & vec2(level_6);
    let fit_13 = vec2((a.plant | a.sprout | a.flower) & (b.lava | b.ember | b.fire | b.blast), (b.plant | b.sprout | b.flower) & (a.lava | a.ember | a.fire | a.blast));
    let hit_13 = fit_13 & vec2(level_5 & ~(hit_12.x | hit_12.y));
    let fit_14 = vec2((a.seed) & (b.lava | b.ember | b.fire | b.blast), (b.seed) & (a.lava | a.ember | a.fire | a.blast));
    let hit_14 = fit_14 & vec2(level_8);
    let fit_15 = vec2((a.wood) & (b.lava | b.ember | b.fire | b.blast), (b.wood) & (a.lava | a.ember | a.fire | a.blast));
    let hit_15 = fit_15 & vec2(level_5);
    let fit_16 = vec2((a.ember) & (b.empty), (b.ember) & (a.empty));
    let hit_16 = fit_16 & vec2(level_2);
    let fit_17 = vec2((a.lava) & (b.empty), (b.lava) & (a.empty));
    let hit_17 = fit_17 & vec2(level_10);
    let fit_18 = vec2((a.sand) & (b.lava), (b.sand) & (a.lava));
    let hit_18 = fit_18 & vec2(level_4);
    let fit_19 = vec2((a.blast) & (b.empty | b.smoke), (b.blast) & (a.empty | a.smoke));
    let hit_19 = fit_19 & vec2(level_1);
    let fit_20 = vec2((a.glass | a.stone) & (b.blast), (b.glass | b.stone) & (a.blast));
    let hit_20 = fit_20 & vec2(level_1);
    let fit_21 = vec2((a.acid) & (b.seed | b.wood | b.plant | b.sprout | b.flower), (b.acid) & (a.seed | a.wood | a.plant | a.sprout | a.flower));
    let hit_21 = fit_21 & vec2(level_4);
    let fit_22 = vec2((a.acid) & (b.sand | b.gunpowder | b.snow | b.ash | b.ice | b.stone | b.fuse), (b.acid) & (a.sand | a.gunpowder | a.snow | a.ash | a.ice | a.stone | a.fuse));
    let hit_22 = fit_22 & vec2(level_6);
    let fit_23 = vec2((a.acid) & (b.sand | b.gunpowder | b.snow | b.ash | b.ice | b.stone | b.fuse), (b.acid) & (a.sand | a.gunpowder | a.snow | a.ash | a.ice | a.stone | a.fuse));
    let hit_23 = fit_23 & vec2(level_4 & ~(hit_22.x | hit_22.y));
    let fit_24 = vec2((a.acid) & (b.salt), (b.acid) & (a.salt));
    let hit_24 = fit_24 & vec2(level_3);
    let fit_25 = vec2((a.acid) & (b.water), (b.acid) & (a.water));
    let hit_25 = fit_25 & vec2(level_6);
    let fit_26 = vec2((a.salt) & (b.snow | b.ice), (b.salt) & (a.snow | a.ice));
    let hit_26 = fit_26 & vec2(level_6);
    let fit_27 = vec2((a.snow | a.ice) & (b.salt), (b.snow | b.ice) & (a.salt));
    let hit_27 = fit_27 & vec2(level_4 & ~(hit_26.x | hit_26.y));
    let fit_28 = vec2((a.plant | a.sprout | a.flower) & (b.salt), (b.plant | b.sprout | b.flower) & (a.salt));
    let hit_28 = fit_28 & vec2(level_4);
    let fit_29 = vec2((a.salt) & (b.water), (b.salt) & (a.water));
    let hit_29 = fit_29 & vec2(level_9);
    let fit_30 = vec2((a.water) & (b.ice), (b.water) & (a.ice));
    let hit_30 = fit_30 & vec2(level_9);
    let fit_31 = vec2((a.snow) & (b.water), (b.snow) & (a.water));
    let hit_31 = fit_31 & vec2(level_9);
    let fit_32 = vec2((a.steam) & (b.snow | b.ice), (b.steam) & (a.snow | a.ice));
    let hit_32 = fit_32 & vec2(level_3);
    let fit_33 = vec2((a.steam) & (b.glass), (b.steam) & (a.glass));
    let hit_33 = fit_33 & vec2(level_4);
    let fit_34 = vec2((a.ash) & (b.water), (b.ash) & (a.water));
    let hit_34 = fit_34 & vec2(level_8);
    let fit_35 = vec2((a.seed) & (b.mud | b.water | b.ash), (b.seed) & (a.mud | a.water | a.ash));
    let hit_35 = fit_35 & vec2(level_6);
    let fit_36 = vec2((a.water) & (b.plant), (b.water) & (a.plant));
    let hit_36 = fit_36 & vec2(level_6);
    let fit_37 = vec2((a.sprout) & (b.empty | b.water), (b.sprout) & (a.empty | a.water));
    let hit_37 = fit_37 & vec2(level_11);
    let fit_38 = vec2((a.sprout) & (b.empty | b.water) & stacked, 0u);
    let hit_38 = fit_38 & vec2(level_5 & ~(hit_37.x | hit_37.y));
    let fit_39 = vec2((a.sprout) & (b.empty | b.water), (b.sprout) & (a.empty | a.water));
    let hit_39 = fit_39 & vec2(level_7 & ~(hit_37.x | hit_37.y) & ~(hit_38.x | hit_38.y));
    let fit_40 = vec2((a.photo) & (b.oasis | b.mud | b.sand | b.water | b.oil | b.lava | b.acid | b.gunpowder | b.salt | b.snow | b.seed | b.ash | b.fire | b.blast | b.steam | b.smoke | b.methane), (b.photo) & (a.oasis | a.mud | a.sand | a.water | a.oil | a.lava | a.acid | a.gunpowder | a.salt | a.snow | a.seed | a.ash | a.fire | a.blast | a.steam | a.smoke | a.methane));
    let hit_40 = fit_40 & vec2(level_3);
    let fit_41 = vec2((a.drain) & (b.oasis | b.mud | b.sand | b.water | b.oil | b.lava | b.acid | b.gunpowder | b.salt | b.snow | b.seed | b.ash | b.fire | b.blast | b.steam | b.smoke | b.methane), (b.drain) & (a.oasis | a.mud | a.sand | a.water | a.oil | a.lava | a.acid | a.gunpowder | a.salt | a.snow | a.seed | a.ash | a.fire | a.blast | a.steam | a.smoke | a.methane));
    let hit_41 = fit_41 & vec2(level_0);
    let first = Product(
        Code(vec4(
            hit_4.x | hit_9.x | hit_11.x | hit_12.x | hit_15.x | hit_16.x | hit_19.y | hit_22.x | hit_23.x | hit_30.x | hit_34.x | hit_35.x | hit_37.x | hit_37.y | hit_38.y | hit_39.y,
            hit_0.x | hit_0.y | hit_1.x | hit_1.y | hit_2.x | hit_2.y | hit_3.x | hit_3.y | hit_5.y | hit_7.x | hit_7.y | hit_8.x | hit_11.x | hit_12.x | hit_15.x | hit_16.x | hit_22.x | hit_24.x | hit_25.x | hit_26.y | hit_27.x | hit_28.x | hit_30.x | hit_31.x | hit_33.x | hit_34.x | hit_39.x | hit_41.x,
            hit_2.x | hit_4.x | hit_4.y | hit_7.x | hit_8.x | hit_11.x | hit_12.x | hit_15.x | hit_16.x | hit_18.x | hit_20.x | hit_21.x | hit_24.x | hit_24.y | hit_25.x | hit_26.y | hit_27.x | hit_28.x | hit_31.x | hit_32.x | hit_33.x | hit_40.x | hit_41.x,
            hit_0.y | hit_1.y | hit_2.x | hit_2.y | hit_3.x | hit_3.y | hit_4.y | hit_5.y | hit_7.x | hit_7.y | hit_9.x | hit_10.x | hit_13.x | hit_14.x | hit_16.y | hit_17.x | hit_17.y | hit_19.x | hit_19.y | hit_21.x | hit_22.x | hit_23.x | hit_24.y | hit_28.x | hit_32.x | hit_41.x,
        ), hit_0.y | hit_1.y | hit_2.y | hit_3.x | hit_3.y | hit_4.x | hit_4.y | hit_5.y | hit_7.y | hit_9.x | hit_10.x | hit_11.x | hit_12.x | hit_13.x | hit_14.x | hit_15.x | hit_16.x | hit_16.y | hit_17.y | hit_18.x | hit_19.x | hit_19.y | hit_21.x | hit_22.x | hit_24.y | hit_30.x | hit_35.x | hit_36.x | hit_37.x | hit_37.y | hit_38.x | hit_38.y | hit_39.x | hit_39.y | hit_41.x),
        hit_0.x | hit_0.y | hit_1.x | hit_1.y | hit_2.x | hit_2.y | hit_3.x | hit_3.y | hit_4.x | hit_4.y | hit_5.x | hit_5.y | hit_6.x | hit_7.x | hit_7.y | hit_8.x | hit_9.x | hit_10.x | hit_11.x | hit_12.x | hit_13.x | hit_14.x | hit_15.x | hit_16.x | hit_16.y | hit_17.x | hit_17.y | hit_18.x | hit_19.x | hit_19.y | hit_20.x | hit_21.x | hit_21.y | hit_22.x | hit_22.y | hit_23.x | hit_23.y | hit_24.x | hit_24.y | hit_25.x | hit_26.x | hit_26.y | hit_27.x | hit_28.x | hit_29.x | hit_30.x | hit_31.x | hit_32.x | hit_33.x | hit_34.x | hit_35.x | hit_36.x | hit_37.x | hit_37.y | hit_38.x | hit_38.y | hit_39.x | hit_39.y | hit_40.x | hit_41.x | hit_41.y,
    );
    let second = Product(
        Code(vec4(
            hit_4.y | hit_9.y | hit_11.y | hit_12.y | hit_15.y | hit_16.y | hit_19.x | hit_22.y | hit_23.y | hit_30.y | hit_34.y | hit_35.y | hit_37.y | hit_37.x | hit_38.x | hit_39.x,
            hit_0.y | hit_0.x | hit_1.y | hit_1.x | hit_2.y | hit_2.x | hit_3.y | hit_3.x | hit_5.x | hit_7.y | hit_7.x | hit_8.y | hit_11.y | hit_12.y | hit_15.y | hit_16.y | hit_22.y | hit_24.y | hit_25.y | hit_26.x | hit_27.y | hit_28.y | hit_30.y | hit_31.y | hit_33.y | hit_34.y | hit_39.y | hit_41.y,
            hit_2.y | hit_4.y | hit_4.x | hit_7.y | hit_8.y | hit_11.y | hit_12.y | hit_15.y | hit_16.y | hit_18.y | hit_20.y | hit_21.y | hit_24.y | hit_24.x | hit_25.y | hit_26.x | hit_27.y | hit_28.y | hit_31.y | hit_32.y | hit_33.y | hit_40.y | hit_41.y,
            hit_0.x | hit_1.x | hit_2.y | hit_2.x | hit_3.y | hit_3.x | hit_4.x | hit_5.x | hit_7.y | hit_7.x | hit_9.y | hit_10.y | hit_13.y | hit_14.y | hit_16.x | hit_17.y | hit_17.x | hit_19.y | hit_19.x | hit_21.y | hit_22.y | hit_23.y | hit_24.x | hit_28.y | hit_32.y | hit_41.y,
        ), hit_0.x | hit_1.x | hit_2.x | hit_3.y | hit_3.x | hit_4.y | hit_4.x | hit_5.x | hit_7.x | hit_9.y | hit_10.y | hit_11.y | hit_12.y | hit_13.y | hit_14.y | hit_15.y | hit_16.y | hit_16.x | hit_17.x | hit_18.y | hit_19.y | hit_19.x | hit_21.y | hit_22.y | hit_24.x | hit_30.y | hit_35.y | hit_36.y | hit_37.y | hit_37.x | hit_38.y | hit_38.x | hit_39.y | hit_39.x | hit_41.y),
        hit_0.y | hit_0.x | hit_1.y | hit_1.x | hit_2.y | hit_2.x | hit_3.y | hit_3.x | hit_4.y | hit_4.x | hit_5.y | hit_5.x | hit_6.y | hit_7.y | hit_7.x | hit_8.y | hit_9.y | hit_10.y | hit_11.y | hit_12.y | hit_13.y | hit_14.y | hit_15.y | hit_16.y | hit_16.x | hit_17.y | hit_17.x | hit_18.y | hit_19.y | hit_19.x | hit_20.y | hit_21.y | hit_21.x | hit_22.y | hit_22.x | hit_23.y | hit_23.x | hit_24.y | hit_24.x | hit_25.y | hit_26.y | hit_26.x | hit_27.y | hit_28.y | hit_29.y | hit_30.y | hit_31.y | hit_32.y | hit_33.y | hit_34.y | hit_35.y | hit_36.y | hit_37.y | hit_37.x | hit_38.y | hit_38.x | hit_39.y | hit_39.x | hit_40.y | hit_41.y | hit_41.x,
    );
    let hit = hit_0 | hit_1 | hit_2 | hit_3 | hit_4 | hit_5 | hit_6 | hit_7 | hit_8 | hit_9 | hit_10 | hit_11 | hit_12 | hit_13 | hit_14 | hit_15 | hit_16 | hit_17 | hit_18 | hit_19 | hit_20 | hit_21 | hit_22 | hit_23 | hit_24 | hit_25 | hit_26 | hit_27 | hit_28 | hit_29 | hit_30 | hit_31 | hit_32 | hit_33 | hit_34 | hit_35 | hit_36 | hit_37 | hit_38 | hit_39 | hit_40 | hit_41;
    let fit = fit_0 | fit_1 | fit_2 | fit_3 | fit_4 | fit_5 | fit_6 | fit_7 | fit_8 | fit_9 | fit_10 | fit_11 | fit_12 | fit_13 | fit_14 | fit_15 | fit_16 | fit_17 | fit_18 | fit_19 | fit_20 | fit_21 | fit_22 | fit_23 | fit_24 | fit_25 | fit_26 | fit_27 | fit_28 | fit_29 | fit_30 | fit_31 | fit_32 | fit_33 | fit_34 | fit_35 | fit_36 | fit_37 | fit_38 | fit_39 | fit_40 | fit_41;
    return Reacted(first, second, hit.x | hit.y, fit.x | fit.y);
}

fn decay(masks: Masks, levels: RarityMask, allowed: u32) -> Product {
    let hit_0 = masks.fire & allowed & with_level(levels, 7u);
    let hit_1 = masks.fire & allowed & with_level(levels, 4u) & ~hit_0;
    let hit_2 = masks.blast & allowed & with_level(levels, 4u);
    let hit_3 = masks.ember & allowed & with_level(levels, 10u);
    let hit_4 = masks.ember & allowed & with_level(levels, 7u) & ~hit_3;
    let hit_5 = masks.steam & allowed & with_level(levels, 10u);
    let hit_6 = masks.smoke & allowed & with_level(levels, 8u);
    let hit_7 = masks.methane & allowed & with_level(levels, 13u);
    let hit_8 = masks.sprout & allowed & with_level(levels, 10u);
    return Product(
        Code(vec4(
            hit_0,
            hit_0 | hit_3 | hit_5 | hit_8,
            hit_3 | hit_5,
            hit_0 | hit_2 | hit_3 | hit_4,
        ), hit_0 | hit_2 | hit_4 | hit_8),
        hit_0 | hit_1 | hit_2 | hit_3 | hit_4 | hit_5 | hit_6 | hit_7 | hit_8,
    );
}
