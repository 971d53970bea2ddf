// One sample a pixel, and no ambient occlusion. As a constant, it spares software OpenGL the code for the rest.
const bool draft = true;
