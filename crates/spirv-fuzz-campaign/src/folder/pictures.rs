//! A wrong result as pictures.

use spirv_interp::interface::{Image, Outputs};

use super::shelf::Files;

/// The side of the square in which a buffer's words are drawn, at most.
const BUFFER_SIDE: usize = 64;

/// The first image that differs, or else the first buffer: as expected, as it is, and where.
pub(super) fn files(expected: &Outputs, actual: &Outputs) -> Option<Files> {
    let mut pairs = pictures_of(expected).into_iter().zip(pictures_of(actual));
    let (expected, actual) = pairs.find(|(a, b)| a.size == b.size && a.texels != b.texels)?;
    let mark = |(a, b)| if a == b { [32, 32, 32, 255] } else { [255, 0, 64, 255] };
    let difference: Vec<u8> = expected.texels.iter().zip(&actual.texels).flat_map(mark).collect();
    let pictures = [
        ("expected.png", expected.rgba),
        ("actual.png", actual.rgba),
        ("difference.png", difference),
    ];
    Some(
        pictures
            .map(|(name, rgba)| (name.to_owned(), spirv_fuzz_io::png(expected.size, &rgba)))
            .into(),
    )
}

struct Picture {
    size: [u32; 2],
    rgba: Vec<u8>,
    /// The exact values, which eight bits cannot show.
    texels: Vec<[u32; 4]>,
}

fn pictures_of(outputs: &Outputs) -> Vec<Picture> {
    let of_image = |image: &Image| {
        let (size, rgba) = image.to_rgba8();
        Picture {
            size,
            texels: image.texels().take(rgba.len() / 4).map(|(_, texel)| texel).collect(),
            rgba,
        }
    };
    // One pixel for each word, in a colour that tells words apart.
    let of_buffer = |bytes: &Vec<u8>| {
        let mut words: Vec<u32> = bytes
            .as_chunks::<4>()
            .0
            .iter()
            .take(BUFFER_SIDE * BUFFER_SIDE)
            .map(|&word| u32::from_le_bytes(word))
            .collect();
        let side = (1..=BUFFER_SIDE).find(|side| side * side >= words.len()).unwrap_or(BUFFER_SIDE);
        words.resize(side * side, 0);
        let rgba = words
            .iter()
            .flat_map(|word| (word.wrapping_mul(0x9E37_79B9) | 0xFF).to_be_bytes())
            .collect();
        Picture {
            size: [side as u32; 2],
            rgba,
            texels: words.into_iter().map(|word| [word; 4]).collect(),
        }
    };
    outputs
        .attachments
        .values()
        .chain(outputs.images.values())
        .map(of_image)
        .chain(outputs.buffers.values().map(of_buffer))
        .collect()
}
