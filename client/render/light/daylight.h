// The sun, the moon and the colours of the sky at each hour.
#pragma once

#include "client/render/gl/uniforms.h"

// The sun rises along +X at 6:00, stands towards +Z at noon and sets along -X at 18:00.
void daylight_at(float hour, struct frame_uniforms *uniforms);
