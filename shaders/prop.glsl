// What a model's two stages share, since either may light it.
#include "light.glsl"

const float PROP_HEAD_ON = 0.14; // the share that its glass and paint mirror, seen squarely

// How much of the sky a point sees, `height` metres above the model's foot.
float prop_openness(float height) {
    const float AT_FOOT = 0.7;
    return mix(AT_FOOT, 1.0, saturate(height));
}
