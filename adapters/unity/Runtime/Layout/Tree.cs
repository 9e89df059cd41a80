using System;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    /// <summary>A root GessoLayout with the nodes below it, and its dealings with the uGUI around it.</summary>
    internal sealed class Tree : IDisposable
    {
        public readonly Solver Solver;
        public bool IsQueued;
        /// <summary>Above 0 while the messages that Unity sends are echoes of our own reads and writes.</summary>
        public int Muted;

        readonly Node root;
        readonly Action<Box> write;
        int measuring;
        bool sizedByOthers, drivesWidth, drivesHeight, isDisposed;
        (bool, Unit, float, Unit, float, float, float) terms;
        bool termsChanged;
        // What was last offered to uGUI, or -1 if it has never asked, and whether that still holds.
        Vector2 preferred = new Vector2(-1, -1);
        bool widthIsKnown;
        float? heightIsKnownAt;

        public Tree(Node root)
        {
            this.root = root;
            Solver = new Solver(root);
            write = Write;
        }

        public void Dispose()
        {
            isDisposed = true;
            Solver.Dispose();
        }

        public bool DrivesWidth => drivesWidth;

        bool IsBusy => measuring > 0 || isDisposed;

        public void Set(Node node, Style style, Vector2 content)
        {
            if (node == root)
            {
                sizedByOthers = Neighbours.IsSizedByOthers(root.Transform);
                // The size that is sent may be the real one, so a change to the authored one need make no edit.
                var next = (sizedByOthers, style.width.unit, style.width.value, style.height.unit, style.height.value,
                    style.minWidth, style.minHeight);
                termsChanged |= next != terms;
                terms = next;
                bool isScreen = root.Transform.TryGetComponent(out Canvas canvas) && canvas.isRootCanvas &&
                    canvas.renderMode != RenderMode.WorldSpace;
                drivesWidth = !sizedByOthers && !isScreen && !style.width.IsShare;
                drivesHeight = !sizedByOthers && !isScreen && !style.height.IsShare;
                (style.width, style.height) = (RealSize(0), RealSize(1));
            }
            Solver.Set(node, style, content);
            Solver.Touch(node);
            if (Solver.HasEdits || termsChanged)
                (widthIsKnown, heightIsKnownAt) = (false, null);
            Scheduler.Enqueue(this);
        }

        public float Minimum(int axis) => IsBusy ? -1
            : Authored(axis).unit == Unit.Pixels ? Preferred(axis)
            : axis == 0 ? root.Authored.minWidth : root.Authored.minHeight;

        public float Flexible(int axis) => !IsBusy && Authored(axis).unit == Unit.Fill ? Authored(axis).value : -1;

        /// <summary>The size that the root would take by itself: for the height, at the width that it has.</summary>
        public float Preferred(int axis)
        {
            if (IsBusy)
                return -1;
            using (Measuring())
            {
                if (axis == 0 && !widthIsKnown)
                {
                    Solver.SetSize(root, OwnSize(0), OwnSize(1));
                    Solver.Solve();
                    (preferred.x, widthIsKnown) = (root.Rect.width, true);
                    Scheduler.Enqueue(this);
                }
                else if (axis == 1 && heightIsKnownAt != root.Transform.rect.width)
                {
                    Solver.SetSize(root, RealSize(0), OwnSize(1));
                    Solver.Settle();
                    (preferred.y, heightIsKnownAt) = (root.Rect.height, root.Transform.rect.width);
                    Scheduler.Enqueue(this);
                }
            }
            return preferred[axis];
        }

        /// <summary>Lays the tree out, after the stock groups around it if they must make room.</summary>
        public void Update()
        {
            IsQueued = false;
            if (IsBusy)
                return;
            if (sizedByOthers && (termsChanged || OfferHasChanged(0) || OfferHasChanged(1)))
            {
                using (new Scope(this, 0))
                    LayoutRebuilder.ForceRebuildLayoutImmediate(Neighbours.OutermostGroup(root.Transform));
            }
            termsChanged = false;
            Arrange();
        }

        bool OfferHasChanged(int axis)
        {
            float offered = preferred[axis];
            return offered >= 0 && Preferred(axis) != offered;
        }

        public void Arrange()
        {
            if (IsBusy)
                return;
            using (Measuring())
            {
                Solver.SetSize(root, RealSize(0), RealSize(1));
                Solver.Settle();
                Solver.Drain(write);
            }
        }

        void Write(Box box)
        {
            if (box == root)
                root.WriteAsRoot(drivesWidth, drivesHeight);
            else
                ((Node)box).WriteAsChild();
        }

        Size Authored(int axis) => axis == 0 ? root.Authored.width : root.Authored.height;
        Size OwnSize(int axis) => Authored(axis).IsShare ? Size.Hug : Authored(axis);
        Size RealSize(int axis) =>
            (axis == 0 ? drivesWidth : drivesHeight) ? Authored(axis) : root.Transform.rect.size[axis];

        /// <summary>Until this is disposed the tree is muted, offers no size, and starts no other solve.</summary>
        public Scope Measuring() => new Scope(this, 1);

        public readonly struct Scope : IDisposable
        {
            readonly Tree tree;
            readonly int measuring;

            public Scope(Tree tree, int measuring)
            {
                (this.tree, this.measuring) = (tree, measuring);
                tree.Muted++;
                tree.measuring += measuring;
            }

            public void Dispose()
            {
                tree.Muted--;
                tree.measuring -= measuring;
            }
        }
    }
}
