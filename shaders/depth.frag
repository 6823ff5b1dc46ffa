// Shadow casters write nothing but their depth.
#if CLAMPS_DEPTH
in float unclamped_depth;
#endif

void main() {
#if CLAMPS_DEPTH
    gl_FragDepth = clamp(unclamped_depth, 0.0, 1.0);
#endif
}
