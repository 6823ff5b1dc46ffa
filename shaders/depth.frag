// Shadow casters write nothing but their depth.
void main() {
}
