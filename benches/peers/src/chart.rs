//! A bar for each scene: how many times faster kerf2d is than the faster peer.

const ROW: usize = 26;
const LEFT: f64 = 130.0;
const WIDTH: f64 = 440.0;
/// Longer bars are cut off here, so that the others can be read.
const LONGEST: f64 = 5.0;

/// The names are those of the benchmarks, and need no escaping.
pub fn svg(leads: &[(&str, f64)], threads: usize) -> String {
    let (height, x) = (ROW * leads.len() + 70, |lead: f64| LEFT + WIDTH * lead.min(LONGEST) / LONGEST);
    let bars = leads.iter().enumerate().map(|(row, &(name, lead))| {
        let (top, colour) = (40 + ROW * row, if lead >= 1.0 { "#2a9d8f" } else { "#e76f51" });
        let (line, length, end) = (top + 14, x(lead) - LEFT, x(lead) + 6.0);
        format!(
            r#"<text x="{}" y="{line}" text-anchor="end">{name}</text>
<rect x="{LEFT}" y="{top}" width="{length:.1}" height="19" rx="3" fill="{colour}"/>
<text x="{end:.1}" y="{line}">{lead:.1}×</text>
"#,
            LEFT - 8.0
        )
    });
    let (level, foot, plural) = (x(1.0), height - 26, if threads == 1 { "" } else { "s" });
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="630" height="{height}" font-family="sans-serif" font-size="13" fill="#264653">
<rect width="630" height="{height}" fill="white"/>
<text x="{LEFT}" y="22" font-weight="bold">Speed against the faster of Box2D and Rapier, {threads} thread{plural}</text>
{}<line x1="{level}" y1="34" x2="{level}" y2="{foot}" stroke="#264653" stroke-dasharray="4 3"/>
<text x="{level}" y="{}" text-anchor="middle">level</text>
</svg>
"##,
        bars.collect::<String>(),
        height - 10
    )
}
