using System;
using System.Text;
using Gesso.Native;
using UnityEngine;
using static Gesso.Native.Api;

namespace Gesso
{
    public enum Unit
    {
        Hug = GESSO_UNIT_HUG,
        Pixels = GESSO_UNIT_PIXELS,
        Fill = GESSO_UNIT_FILL,
        Percentage = GESSO_UNIT_PERCENTAGE,
        Aspect = GESSO_UNIT_ASPECT,
    }

    public enum Arrangement
    {
        Column = GESSO_LAYOUT_COLUMN,
        Row = GESSO_LAYOUT_ROW,
        Grid = GESSO_LAYOUT_GRID,
        Absolute = GESSO_LAYOUT_ABSOLUTE,
    }

    public enum Justify
    {
        Start = GESSO_JUSTIFY_START,
        Center = GESSO_JUSTIFY_CENTER,
        End = GESSO_JUSTIFY_END,
        Between = GESSO_JUSTIFY_BETWEEN,
        Around = GESSO_JUSTIFY_AROUND,
        Evenly = GESSO_JUSTIFY_EVENLY,
    }

    /// <summary>There is no baseline alignment, because an ILayoutElement tells no baseline.</summary>
    public enum Align
    {
        Auto = GESSO_ALIGN_AUTO,
        Start = GESSO_ALIGN_START,
        Center = GESSO_ALIGN_CENTER,
        End = GESSO_ALIGN_END,
    }

    public enum Placement
    {
        Flow = GESSO_PLACEMENT_FLOW,
        Absolute = GESSO_PLACEMENT_ABSOLUTE,
        /// <summary>Takes no room, but is not hidden. Deactivate the object to do both.</summary>
        Collapsed = GESSO_PLACEMENT_COLLAPSED,
    }

    public enum Direction
    {
        Inherit = GESSO_DIRECTION_INHERIT,
        LeftToRight = GESSO_DIRECTION_LEFT_TO_RIGHT,
        RightToLeft = GESSO_DIRECTION_RIGHT_TO_LEFT,
    }

    public enum GridFlow
    {
        Row = GESSO_FLOW_ROW,
        Column = GESSO_FLOW_COLUMN,
        RowDense = GESSO_FLOW_ROW_DENSE,
        ColumnDense = GESSO_FLOW_COLUMN_DENSE,
    }

    /// <summary>A width or a height. It includes padding and excludes margin. A plain number is pixels.</summary>
    [Serializable]
    public struct Size
    {
        public Unit unit;
        public float value;

        public Size(Unit unit, float value) => (this.unit, this.value) = (unit, value);

        public static Size Hug => default;
        public static Size Fill(float weight = 1) => new Size(Unit.Fill, weight);
        public static Size Percent(float percentage) => new Size(Unit.Percentage, percentage);
        public static Size Aspect(float widthOverHeight) => new Size(Unit.Aspect, widthOverHeight);
        public static implicit operator Size(float pixels) => new Size(Unit.Pixels, pixels);

        internal readonly bool IsShare => unit == Unit.Fill || unit == Unit.Percentage;
        internal readonly gesso_size ToNative() => new gesso_size { unit = (byte)unit, value = value };
    }

    /// <summary>A plain number is the same on every side.</summary>
    [Serializable]
    public struct Edges
    {
        public float top, right, bottom, left;

        public Edges(float top, float right, float bottom, float left) =>
            (this.top, this.right, this.bottom, this.left) = (top, right, bottom, left);

        public static implicit operator Edges(float all) => new Edges(all, all, all, all);

        internal readonly gesso_edges ToNative() =>
            new gesso_edges { top = top, right = right, bottom = bottom, left = left };
    }

    /// <summary>Pixels that may be left out. Unity cannot save a nullable float.</summary>
    [Serializable]
    public struct Optional
    {
        public bool isSet;
        public float value;

        public static implicit operator Optional(float pixels) => new Optional { isSet = true, value = pixels };

        internal readonly float Or(float otherwise) => isSet ? value : otherwise;
    }

    /// <summary>What a node wants from layout. The default is a column that hugs its content.</summary>
    [Serializable]
    public struct Style
    {
        public Size width, height;
        [Tooltip("Limits hold for every unit, and the minimum wins.")]
        public float minWidth, minHeight;
        public Optional maxWidth, maxHeight;
        [Tooltip("The least that a leaf holds. Its text, image or other layout element may prefer more.")]
        public Vector2 content;
        public Edges padding, margin;

        public Arrangement layout;
        public Vector2 gap;
        [Tooltip("Along the axis.")]
        public Justify justify;
        [Tooltip("Across the axis.")]
        public Align align;
        public bool wrap, reverse;
        public Direction direction;
        [Tooltip("As in: 120 25% auto 2fr minmax(80, 1fr) repeat(3, 1fr)")]
        public string columns, rows;
        public GridFlow flow;

        public Placement placement;
        public Align alignSelf;
        [Tooltip("The grid cell, from 1. 0 takes the next free one.")]
        public int column, row;
        [Tooltip("0 means 1.")]
        public int columnSpan, rowSpan;
        [Tooltip("For an absolute node, from the parent's outer edge.")]
        public Optional top, right, bottom, left;
        [Tooltip("Added after layout, so it moves no sibling. y runs down.")]
        public Vector2 offset;

        /// <summary>Says what is wrong with a list of grid tracks. Empty if it is valid.</summary>
        public static unsafe string TrackListError(string tracks)
        {
            fixed (byte* text = Encoding.UTF8.GetBytes(tracks + "\0"))
                return Text(gesso_track_list_error(text));
        }

        /// <summary>Leaves out the tracks and the content, which have edits of their own.</summary>
        internal readonly gesso_style ToNative() => new gesso_style
        {
            width = width.ToNative(),
            height = height.ToNative(),
            layout = (byte)layout,
            wrap = Convert.ToByte(wrap),
            reverse = Convert.ToByte(reverse),
            justify = (byte)justify,
            align = (byte)align,
            align_self = (byte)alignSelf,
            placement = (byte)placement,
            direction = (byte)direction,
            padding = padding.ToNative(),
            margin = margin.ToNative(),
            gap = new gesso_vec2 { x = gap.x, y = gap.y },
            min_width = minWidth,
            min_height = minHeight,
            max_width = maxWidth.Or(float.PositiveInfinity),
            max_height = maxHeight.Or(float.PositiveInfinity),
            column = Line(column, 0),
            row = Line(row, 0),
            column_span = Line(columnSpan, 1),
            row_span = Line(rowSpan, 1),
            flow = (byte)flow,
            top = top.Or(float.NaN),
            right = right.Or(float.NaN),
            bottom = bottom.Or(float.NaN),
            left = left.Or(float.NaN),
            offset = new gesso_vec2 { x = offset.x, y = offset.y },
        };

        static ushort Line(int number, int least) => (ushort)Math.Clamp(number, least, ushort.MaxValue);
    }
}
