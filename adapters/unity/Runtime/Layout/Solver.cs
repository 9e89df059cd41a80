using System;
using System.Collections.Generic;
using System.Text;
using Gesso.Native;
using UnityEngine;
using static Gesso.Native.Api;

namespace Gesso
{
    /// <summary>A native node, and what was last sent for it. Each of the three adapters derives its own.</summary>
    internal abstract class Box
    {
        public gesso_node Id;
        public gesso_style Sent;
        public string SentColumns, SentRows;
        /// <summary>From the parent's top left corner, with y down.</summary>
        public Rect Rect;
        /// <summary>The solver whose list of moved boxes holds this one.</summary>
        public Solver ListedBy;
        /// <summary>The width at which the content's height was read, or null if no width changes it.</summary>
        public float? MeasuredAt;

        public abstract float ContentHeightAt(float width);
    }

    /// <summary>One native layout. Edits wait here, and cross in one call that returns what moved.</summary>
    internal sealed unsafe class Solver : IDisposable
    {
        /// <summary>Bounds the rounds of content whose height and width chase each other.</summary>
        const int MaxRounds = 4;

        readonly Handle context;
        readonly Buffer<gesso_edit> edits = new Buffer<gesso_edit>();
        readonly Buffer<gesso_style> styles = new Buffer<gesso_style>();
        readonly Buffer<byte> text = new Buffer<byte>();
        readonly List<Box> added = new List<Box>();
        readonly List<Box> moved = new List<Box>();
        Box[] boxes = new Box[8]; // By the index of the native node.

        /// <summary>Calls to the library by all solvers, for tests and profiling.</summary>
        public static int Calls { get; private set; }
        public bool HasEdits => edits.Count > 0;

        public Solver(Box root)
        {
            IntPtr pointer;
            Check(gesso_create_layout(GESSO_ABI, null, &pointer));
            context = new Handle(pointer, layout => Check(gesso_destroy(layout)));
            Reset(root, gesso_root());
            boxes[root.Id.index] = root;
        }

        public void Dispose() => context.Dispose();

        public void Add(Box box, Box parent, int position, in Style style)
        {
            added.Add(box);
            Reset(box, new gesso_node { index = (uint)added.Count });
            box.Sent = style.ToNative();
            edits.Add(new gesso_edit
            {
                kind = GESSO_EDIT_ADD,
                parent = parent.Id,
                position = (uint)position,
                value = styles.Add(box.Sent),
            });
        }

        public void Move(Box box, Box parent, int position) => edits.Add(
            new gesso_edit { kind = GESSO_EDIT_MOVE, node = box.Id, parent = parent.Id, position = (uint)position });

        /// <summary>Removes the node with all below it. Each of their boxes must then be forgotten.</summary>
        public void Remove(Box box) => edits.Add(new gesso_edit { kind = GESSO_EDIT_REMOVE, node = box.Id });

        public void Forget(Box box)
        {
            if (box.Id.generation == 0)
                added[(int)box.Id.index - 1] = null;
            else
                boxes[box.Id.index] = null;
            box.ListedBy = null;
        }

        /// <summary>Sends only what differs from last time.</summary>
        public void Set(Box box, in Style style, Vector2 content)
        {
            gesso_style next = style.ToNative();
            next.content = new gesso_vec2 { x = content.x, y = content.y };
            Send(box, next);
            SetTracks(box, GESSO_EDIT_COLUMNS, style.columns ?? "", ref box.SentColumns);
            SetTracks(box, GESSO_EDIT_ROWS, style.rows ?? "", ref box.SentRows);
            if (box.MeasuredAt != null && box.MeasuredAt != box.Rect.width)
                Touch(box);
        }

        public void SetSize(Box box, Size width, Size height)
        {
            gesso_style next = box.Sent;
            (next.width.unit, next.width.value) = ((byte)width.unit, width.value);
            (next.height.unit, next.height.value) = ((byte)height.unit, height.value);
            Send(box, next);
        }

        /// <summary>Lists a box as moved, so that its host is put right even if the solve leaves it alone.</summary>
        public void Touch(Box box)
        {
            if (box.ListedBy == this)
                return;
            box.ListedBy = this;
            moved.Add(box);
        }

        /// <summary>Hands each box that has moved since the last time to <paramref name="write"/>.</summary>
        public void Drain(Action<Box> write)
        {
            for (int i = 0; i < moved.Count; i++)
            {
                if (moved[i].ListedBy != this)
                    continue;
                moved[i].ListedBy = null;
                write(moved[i]);
            }
            moved.Clear();
        }

        /// <summary>
        /// Solves. Unity tells a height only for the width that an element has, so where a new width changes a height,
        /// as when text wraps, that takes another call.
        /// </summary>
        public void Settle()
        {
            Solve();
            for (int round = 1; round < MaxRounds; round++)
            {
                for (int i = 0; i < moved.Count; i++)
                    Remeasure(moved[i]);
                if (!HasEdits)
                    return;
                Solve();
            }
        }

        /// <summary>Enough to know the widths.</summary>
        public void Solve()
        {
            if (!HasEdits || context.IsClosed)
                return;
            Calls++;
            gesso_changes changes;
            int result;
            fixed (gesso_edit* editItems = edits.Items)
            fixed (gesso_style* styleItems = styles.Items)
            fixed (byte* textItems = text.Items)
            {
                var call = new gesso_edits
                {
                    edits = editItems,
                    styles = styleItems,
                    text = textItems,
                    edit_count = edits.Count,
                    style_count = styles.Count,
                    text_size = text.Count,
                };
                result = gesso_update(context.Pointer, &call, &changes);
            }
            edits.Count = styles.Count = text.Count = 0;
            Receive(changes);
            Check(result);
        }

        void Receive(in gesso_changes changes)
        {
            for (int i = 0; i < changes.added_count; i++)
            {
                gesso_node id = changes.added[i];
                if (id.index >= boxes.Length)
                    Array.Resize(ref boxes, 2 * (int)id.index);
                if (added[i] == null || id.generation == 0)
                    continue;
                added[i].Id = id;
                boxes[id.index] = added[i];
            }
            added.Clear();
            for (int i = 0; i < changes.count; i++)
            {
                Box box = boxes[changes.nodes[i].index];
                gesso_rect rect = changes.rects[i];
                box.Rect = new Rect(rect.x, rect.y, rect.width, rect.height);
                Touch(box);
            }
        }

        void Remeasure(Box box)
        {
            if (box.ListedBy != this || box.MeasuredAt == null || box.MeasuredAt == box.Rect.width)
                return;
            box.MeasuredAt = box.Rect.width;
            float height = box.ContentHeightAt(box.Rect.width);
            if (box.ListedBy != this)
                return; // The host's scripts ran, and took it away.
            gesso_style next = box.Sent;
            next.content.y = height;
            Send(box, next);
        }

        void Reset(Box box, gesso_node id)
        {
            box.Id = id;
            box.Sent = default;
            box.SentColumns = box.SentRows = "";
            box.Rect = default;
            box.MeasuredAt = null;
            Touch(box);
        }

        void Send(Box box, gesso_style next)
        {
            // Bytes, because an offset that is not given is a NaN. Unequal padding bytes would cost only a spare edit.
            gesso_style sent = box.Sent;
            if (new Span<byte>(&next, sizeof(gesso_style)).SequenceEqual(new Span<byte>(&sent, sizeof(gesso_style))))
                return;
            box.Sent = next;
            edits.Add(new gesso_edit { kind = GESSO_EDIT_STYLE, node = box.Id, value = styles.Add(next) });
        }

        void SetTracks(Box box, uint kind, string tracks, ref string sent)
        {
            if (tracks == sent)
                return;
            sent = tracks;
            uint start = text.Extend(Encoding.UTF8.GetByteCount(tracks) + 1);
            Encoding.UTF8.GetBytes(tracks, 0, tracks.Length, text.Items, (int)start);
            text.Items[text.Count - 1] = 0;
            fixed (byte* bytes = &text.Items[start])
            {
                byte* error = gesso_track_list_error(bytes);
                if (*error == 0)
                    edits.Add(new gesso_edit { kind = kind, node = box.Id, value = start });
                else
                    Debug.LogError($"Gesso: the grid tracks \"{tracks}\" are ignored: {Text(error)}");
            }
        }
    }
}
