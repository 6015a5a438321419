//! Pictures of results.

use spirv_interp::interface::Image;

/// An image as a PNG file, with the colours of [`Image::to_rgba8`].
///
/// # Panics
///
/// If the image is empty or lacks texels, which none from a setup or a run does.
pub fn encode_png(image: &Image) -> Vec<u8> {
    let (size, pixels) = image.to_rgba8();
    png(size, &pixels)
}

/// RGBA pixels as a PNG file.
///
/// # Panics
///
/// If there are none, or they do not fit the size.
pub fn png([width, height]: [u32; 2], pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels));
    written.expect("the pixels fit the size, and memory can be written");
    bytes
}
